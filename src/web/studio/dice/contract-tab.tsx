/** The Own contract tab: a form for a contract, beside a preview of the chosen player's card. */

import { CardmillError } from '../../../core/errors.ts';
import { baseball } from '../../../dice/baseball/vocabulary.ts';
import { DEFAULT_MAX_SPLITS, ROLLS } from '../../../dice/card.ts';
import type { CardContract, PlayRule } from '../../../dice/contract.ts';
import { categoriesOf } from '../../../dice/vocabulary.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { CheckField, fieldsAreValid, NumberField, PickAndAct, TextField } from '../../ui/fields.tsx';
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
import {
  contracts,
  customContracts,
  editContract,
  isSameContract,
  refreshStoredContracts,
  saveContract,
  storedContracts,
} from './contracts.ts';
import type { DiceWork } from './player.ts';

const copyOf = ({ name, maxSplits, plays }: CardContract): CardContract => ({
  name: `my-${name}`,
  maxSplits,
  plays,
});

const OWN_VERSION = " (this browser's)";

export function ContractTab({ player: { record }, builtIn }: DiceWork) {
  const [draft = copyOf(builtIn[0]!)] = contracts.value.draft;
  const change = (changes: Partial<CardContract>) => contracts.update({ draft: [{ ...draft, ...changes }] });
  const contract = { ...draft, name: draft.name.trim(), description: draft.description?.trim() || undefined };
  const { name } = contract;
  const previewed = { ...contract, name: name || 'unnamed' };
  const preview = useJob('dice.compare', { record: previewOf(record), contracts: [previewed, builtIn[0]!] });
  const saving = useTask<void>();
  const custom = customContracts.value;
  const named = (among: readonly CardContract[]) => among.find((other) => other.name === name);
  const kept = named(custom);
  const isStored = !!named(storedContracts.value);
  const starts = new Map([
    ...builtIn.map((each) => [each.name, copyOf(each)] as const),
    ...custom.map((each) => [each.name, each] as const),
    ...contracts.value.saved
      .filter((own) => !custom.some((other) => isSameContract(own, other)))
      .map((own) => [own.name + OWN_VERSION, own] as const),
  ]);

  async function checked(control: JobControl): Promise<string> {
    if (name === 'auto' || named(builtIn) || !name) {
      const message = name ? `"${name}" is the name of a built-in contract` : 'the contract has no name';
      throw new CardmillError({ code: 'bad-name', message, cure: 'Give it a name of its own' });
    }
    return run('dice.contractFile', contract, control);
  }
  const save = () =>
    saving.start(async (control) => {
      await checked(control);
      if (token.value) await refreshStoredContracts(control.signal);
      const [stored, held] = [named(storedContracts.value), named(customContracts.value)];
      if (stored && !token.value && !isSameContract(stored, contract)) {
        const cure = 'Give yours another name, or unlock the store to replace it';
        throw new CardmillError({
          code: 'bad-name',
          message: `the card store has a contract "${name}"`,
          cure,
        });
      }
      const isUnseen =
        held && ![contract, ...contracts.value.base].some((seen) => isSameContract(held, seen));
      const asked = {
        title: 'Replace the contract?',
        text: `${stored ? 'The card store' : 'This browser'} has a contract “${name}” that is not the one that this form began from.`,
        action: 'Replace it',
        danger: true,
      };
      if (isUnseen && !(await confirm(asked))) return;
      control.commit();
      if (token.value) {
        await operatorRequest('PUT', contractPath(name), { body: contract });
        storedContracts.value = [...storedContracts.value.filter((other) => other !== stored), contract];
      }
      saveContract(contract);
      toast(`Saved in this browser${token.value && ' and in the card store'}.`, 'good');
    });
  const remove = async () => {
    const text = `Cards in the lab that use “${name}” go back to the default. Stored cards don't change.`;
    if (!(await confirm({ title: 'Delete this contract?', text, action: 'Delete it', danger: true }))) return;
    const isOther = (other: CardContract) => other.name !== name;
    await saving.write(async () => {
      if (isStored && token.value) {
        await operatorRequest('DELETE', contractPath(name));
        storedContracts.value = storedContracts.value.filter(isOther);
      }
      contracts.update({ saved: contracts.value.saved.filter(isOther) });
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
            options={[...starts.keys()]}
            onPick={(start) => editContract(starts.get(start)!)}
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
          <Button kind="primary" onClick={() => fieldsAreValid() && save()}>
            Save the contract
          </Button>
          <DownloadButton
            onClick={() =>
              saving.start(async (control) => download(`${safeName(name)}.yaml`, await checked(control)))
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
            {isSameContract(kept, contract)
              ? 'Saved. Choose it as the default, or for a player.'
              : 'Not saved yet.'}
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
