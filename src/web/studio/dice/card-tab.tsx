import { explainClamping } from '../../../dice/baseball/chances.ts';
import type { PlayerRecord } from '../../../dice/baseball/player.ts';
import { expectedLine } from '../../../dice/baseball/simulate.ts';
import { CHANCES } from '../../../dice/card.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { SelectField, TextField } from '../../ui/fields.tsx';
import { DownloadButton, Outdated, Panel, Verdict } from '../../ui/layout.tsx';
import { safeName } from '../../ui/words.ts';
import { Status, Warnings } from '../common/status.tsx';
import { PrintButton, SvgButton } from '../print/button.tsx';
import { useJob } from '../work/use-task.ts';
import { CardFace, FitTable, LineTable } from './card-view.tsx';
import { isBalanced, previewOf, totalOf, withAllScaled, withOutsAdjusted } from './chances.ts';
import type { DiceWork } from './player.ts';
import { playerId } from './player.ts';
import {
  currentCopy,
  discardWork,
  editPlayer,
  isEdited,
  isTyped,
  overrideContract,
  overridesOf,
} from './working-copy.ts';

/** No contract has this name, since names are trimmed. */
const AS_READ = ' ';

export function CardTab({ batch, player, asRead, contractNames }: DiceWork) {
  const { key, record } = player;
  const task = useJob('dice.build', { ...batch, players: [{ ...player, record: previewOf(record) }] });
  const card = task.latest?.cards[0];
  const sides = batch.players.filter(
    ({ record: other }) =>
      playerId(other) === playerId(record) && other.kind === record.kind && other.year === record.year,
  );
  const whole = { kind: 'players', batch: { ...batch, players: sides } } as const;
  const own = asRead?.built?.contract ?? asRead?.record.contract;
  const override = overridesOf(currentCopy(), contractNames).get(playerId(record));
  const discard = async () => {
    const asked = isTyped(key)
      ? {
          title: 'Delete this card?',
          text: `${record.name} and its chances will be lost.`,
          action: 'Delete it',
        }
      : {
          title: 'Discard your edits?',
          text: `${record.name} goes back to the chances that the file gives.`,
          action: 'Discard them',
        };
    if (await confirm({ ...asked, danger: true })) discardWork(key);
  };

  return (
    <div class="card-and-more">
      <div class="stack">
        <Status task={task} doing="Fitting the card" />
        {card && <CardFace card={card} />}
        <Warnings warnings={task.latest?.warnings} />
        <SelectField
          label="This player's contract"
          class="inline"
          value={override ?? (own ? AS_READ : '')}
          options={[
            ...(own ? [[AS_READ, `As it came: ${own}`] as const] : []),
            ['', 'The default'],
            ...contractNames,
          ]}
          onChange={(contract) =>
            overrideContract(record, contract === AS_READ || !(contract || own) ? undefined : contract)
          }
        />
        {card && isBalanced(record.chances) && (
          <Outdated when={!task.value}>
            <div class="row">
              <PrintButton name={safeName(record.name)} source={whole}>
                Print this card…
              </PrintButton>
              <DownloadButton
                onClick={() => download(`${safeName(record.name)}.json`, `${JSON.stringify(card)}\n`)}
              >
                JSON
              </DownloadButton>
              <SvgButton key={key} name={record.name} source={whole} />
            </div>
          </Outdated>
        )}
        {record.clamped && (
          <Panel title="Clamped">
            <p class="muted small">
              This player's rates ask for chances that no card can have. The raw chances are what was left;
              fitting comes after.
            </p>
            {explainClamping(record.clamped).map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
          </Panel>
        )}
        {card && (
          <Panel title="Against the league">
            <LineTable
              lines={[
                ['This card', expectedLine({ [card.kind]: card })],
                ['Real season', record.stats],
              ]}
            />
            {record.estimated && (
              <p class="muted small">
                The file didn't give these, so they are estimated: {record.estimated.join(', ')}.
              </p>
            )}
          </Panel>
        )}
      </div>
      <Panel
        title="Chances in 108"
        aside={
          (isTyped(key) || isEdited(key)) && (
            <Button size="compact" onClick={discard}>
              {isTyped(key) ? 'Delete this card' : 'Discard edits'}
            </Button>
          )
        }
      >
        {isTyped(key) && (
          <div class="row fields">
            <TextField
              key={key}
              label="Name"
              class="grow"
              value={record.name}
              maxLength={100}
              onInput={(name) => editPlayer(key, { name })}
            />
            <TextField
              label="Team"
              class="grow"
              value={record.team ?? ''}
              maxLength={100}
              onInput={(team) => editPlayer(key, { team: team || undefined })}
            />
          </div>
        )}
        <FitTable
          key={key}
          kind={record.kind}
          raw={record.chances}
          card={card}
          onChange={(chances) => editPlayer(key, { chances })}
        />
        {!isBalanced(record.chances) && (
          <Imbalance record={record} onChange={(chances) => editPlayer(key, { chances })} />
        )}
      </Panel>
    </div>
  );
}

function Imbalance({
  record,
  onChange,
}: {
  record: PlayerRecord;
  onChange(chances: PlayerRecord['chances']): void;
}) {
  const [outs, all] = [withOutsAdjusted(record), withAllScaled(record)];
  return (
    <div class="imbalance stack">
      <p role="status">
        <Verdict good={false}>
          The chances sum to {totalOf(record.chances).toFixed(2)}, not {CHANCES}.
        </Verdict>{' '}
        {(outs || all) &&
          `The card is a preview, with ${outs ? 'the outs making up the difference' : 'everything scaled'}.`}
      </p>
      <div class="row">
        {outs && (
          <Button size="compact" kind="primary" onClick={() => onChange(outs)}>
            Adjust the outs
          </Button>
        )}
        {all && (
          <Button size="compact" onClick={() => onChange(all)}>
            Scale everything
          </Button>
        )}
      </div>
    </div>
  );
}
