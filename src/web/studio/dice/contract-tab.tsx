/** The Own contract tab: a form for a contract, beside a preview of the chosen player's card. */

import { CardmillError } from '../../../core/errors.ts';
import { baseball } from '../../../dice/baseball/vocabulary.ts';
import { ROLLS } from '../../../dice/card.ts';
import { type CardContract, DEFAULT_MAX_SPLITS, type PlayRule } from '../../../dice/contract.ts';
import { categoriesOf } from '../../../dice/vocabulary.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { CheckField, NumberField, PickAndAct, TextField } from '../../ui/fields.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { DownloadButton, Panel, Verdict } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';
import { safeName } from '../../ui/words.ts';
import { operatorRequest, token } from '../common/operator.tsx';
import { Status } from '../common/status.tsx';
import { contractPath } from '../store/api.ts';
import { type JobControl, run } from '../work/run.ts';
import { useJob, useTask } from '../work/use-task.ts';
import { CardFace, toneOf } from './card-view.tsx';
import { describePlacing, previewOf, widestGap } from './chances.ts';
import type { DiceWork } from './player.ts';
import { contracts, customContracts, saveContract, storedContracts } from './state.ts';

const isSame = (one: CardContract | undefined, other: CardContract) =>
  JSON.stringify(one) === JSON.stringify(other);
const copyOf = ({ name, maxSplits, plays }: CardContract): CardContract => ({
  name: `my-${name}`,
  maxSplits,
  plays,
});

export function ContractTab({ player: { record }, builtIn }: DiceWork) {
  const [draft = copyOf(builtIn[0]!)] = contracts.value.draft;
  const change = (changes: Partial<CardContract>) => contracts.update({ draft: [{ ...draft, ...changes }] });
  const preview = useJob('dice.compare', { record: previewOf(record), contracts: [draft, builtIn[0]!] });
  const saving = useTask<void>();
  const custom = customContracts.value;
  const kept = custom.find(({ name }) => name === draft.name);
  const isStored = storedContracts.value.some(({ name }) => name === draft.name);
  const otherStored = () => storedContracts.value.filter(({ name }) => name !== draft.name);

  async function checked(control: JobControl): Promise<string> {
    const isTaken = draft.name === 'auto' || builtIn.some(({ name }) => name === draft.name);
    if (isTaken || !draft.name.trim()) {
      const message = isTaken
        ? `"${draft.name}" is the name of a built-in contract`
        : 'the contract has no name';
      throw new CardmillError({ code: 'bad-name', message, cure: 'Give it a name of its own' });
    }
    return run('dice.contractFile', draft, control);
  }
  const save = () =>
    saving.start(async (control) => {
      await checked(control);
      saveContract(draft);
      if (token.value) {
        await operatorRequest('PUT', contractPath(draft.name), { body: draft });
        storedContracts.value = [...otherStored(), draft];
      }
      toast(`Saved in this browser${token.value && ' and in the card store'}.`, 'good');
    });
  const remove = async () => {
    const text = `Cards in the lab that use “${draft.name}” go back to the default. Stored cards don't change.`;
    if (!(await confirm({ title: 'Delete this contract?', text, action: 'Delete it', danger: true }))) return;
    saving.start(async () => {
      if (isStored && token.value) {
        await operatorRequest('DELETE', contractPath(draft.name));
        storedContracts.value = otherStored();
      }
      contracts.update({ saved: contracts.value.saved.filter(({ name }) => name !== draft.name) });
    });
  };
  const startFrom = async (name: string) => {
    const starts = [...custom, ...builtIn.map(copyOf)];
    const text = "The form holds changes that you haven't saved.";
    if (
      !starts.some((start) => isSame(start, draft)) &&
      !(await confirm({ title: 'Start again?', text, action: 'Discard them', danger: true }))
    )
      return;
    contracts.update({
      draft: [custom.find((own) => own.name === name) ?? copyOf(builtIn.find((own) => own.name === name)!)],
    });
  };

  const [card] = preview.latest ?? [];
  const gap = widestGap(preview.latest ?? []);
  return (
    <div class="card-and-more">
      <div class="stack">
        <Status task={preview} doing="Fitting the card" />
        {card && (
          <CardFace card={card}>
            <p class="redirects">{describePlacing(card)}</p>
            <p class="small" role="status">
              <Verdict good={gap === 0}>
                {gap === 0
                  ? 'It rolls the same totals as standard.'
                  : `Its totals differ from standard's by up to ${gap.toFixed(2)} chances.`}
              </Verdict>
            </p>
          </CardFace>
        )}
      </div>
      <Panel
        title="Your contract"
        aside={
          <PickAndAct
            label="A contract to start from"
            action="Start from it"
            options={[...builtIn, ...custom].map(({ name }) => name)}
            onPick={startFrom}
          />
        }
      >
        <div class="row fields">
          <TextField
            label="Name"
            class="grow"
            value={draft.name}
            maxLength={100}
            onInput={(name) => change({ name })}
          />
          <NumberField
            label="Splits a column"
            value={draft.maxSplits ?? DEFAULT_MAX_SPLITS}
            min={0}
            max={11}
            onInput={(maxSplits) => change({ maxSplits })}
          />
        </div>
        <TextField
          label="Description"
          value={draft.description ?? ''}
          maxLength={500}
          onInput={(description) => change({ description: description || undefined })}
        />
        <PlayRules plays={draft.plays} onChange={(plays) => change({ plays })} />
        <Status task={saving} doing="Saving" inline />
        <div class="row">
          <Button kind="primary" onClick={save}>
            Save the contract
          </Button>
          <DownloadButton
            onClick={() =>
              saving.start(async (control) =>
                download(`${safeName(draft.name)}.yaml`, await checked(control)),
              )
            }
          >
            YAML
          </DownloadButton>
          {kept && (!isStored || token.value) && (
            <Button size="compact" onClick={remove}>
              Delete
            </Button>
          )}
          <span class="muted small">
            {isSame(kept, draft) ? 'Saved. Choose it as the default, or for a player.' : 'Not saved yet.'}
          </span>
        </div>
      </Panel>
    </div>
  );
}

const NAMES = [
  ...new Set([
    ...categoriesOf(baseball),
    ...baseball.kinds.flatMap(({ outcomes }) => outcomes.map(({ id }) => id)),
  ]),
];

/** A contract's plays in order of placing, each with the rows that it would like. */
function PlayRules({ plays, onChange }: { plays: readonly PlayRule[]; onChange(plays: PlayRule[]): void }) {
  const unused = NAMES.filter((name) => plays.every(({ category }) => category !== name));
  const shift = (at: number, by: number, button: HTMLElement) => {
    if (!plays[at + by]) return;
    onChange(plays.with(at, plays[at + by]!).with(at + by, plays[at]!));
    // Moving an element within its list takes the focus from it.
    requestAnimationFrame(() => button.focus());
  };
  return (
    <>
      <p class="muted small">
        Pick each play's rows, best first. Where two want a row, the higher in this list has it. Accuracy
        always comes first.
      </p>
      <ol class="plays">
        {plays.map((play, at) => {
          const { category, rows = [], split = true } = play;
          const set = (changes: Partial<PlayRule>) => onChange(plays.with(at, { ...play, ...changes }));
          return (
            <li key={category}>
              <b class="clip">{category}</b>
              <fieldset
                class="rolls"
                aria-label={`Rows for ${category}`}
                style={{ '--tone': toneOf(category) }}
              >
                {ROLLS.map((roll) => {
                  const rank = rows.indexOf(roll) + 1;
                  return (
                    <button
                      key={roll}
                      type="button"
                      aria-pressed={rank > 0}
                      aria-description={rank > 0 ? `choice ${rank}` : undefined}
                      data-rank={rank || undefined}
                      onClick={() =>
                        set({ rows: rank > 0 ? rows.filter((row) => row !== roll) : [...rows, roll] })
                      }
                    >
                      {roll}
                    </button>
                  );
                })}
              </fieldset>
              <div class="play-controls small">
                <CheckField
                  label={
                    <>
                      split<span class="sr-only"> {category}</span>
                    </>
                  }
                  checked={split}
                  onChange={(split) => set({ split: split ? undefined : false })}
                />
                {(
                  [
                    ['up', 'earlier', -1],
                    ['down', 'later', 1],
                  ] as const
                ).map(([glyph, when, by]) => (
                  <Button
                    key={glyph}
                    kind="quiet"
                    size="compact"
                    aria-label={`Place ${category} ${when}`}
                    aria-disabled={!plays[at + by]}
                    onClick={(event) => shift(at, by, event.currentTarget)}
                  >
                    <Glyph name={glyph} />
                  </Button>
                ))}
                <Button
                  kind="quiet"
                  size="compact"
                  aria-label={`Remove ${category}`}
                  onClick={() => onChange(plays.toSpliced(at, 1))}
                >
                  <Glyph name="close" />
                </Button>
              </div>
            </li>
          );
        })}
      </ol>
      <PickAndAct
        label="A play to add"
        action="Add this play"
        options={unused}
        onPick={(category) => onChange([...plays, { category, rows: [] }])}
      />
    </>
  );
}
