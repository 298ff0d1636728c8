/** The dice lab: reads the open working copy's files, lays its work over them, and shows the chosen card. */
import { teamNames } from '../../../dice/baseball/team-names.ts';
import './dice.css';
import { useMemo } from 'preact/hooks';
import { freshSeed } from '../../../core/random.ts';
import type { CardContract } from '../../../dice/contract.ts';
import { Button } from '../../ui/button.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { Empty, Outdated } from '../../ui/layout.tsx';
import { go, href, type PageTab, PageTabs } from '../common/route.tsx';
import { Status, Warnings } from '../common/status.tsx';
import type { SourceFile } from '../work/job-tools.ts';
import { useJob, useResult } from '../work/use-task.ts';
import { CardTab } from './card-tab.tsx';
import { CompareTab } from './compare-tab.tsx';
import { ContractTab } from './contract-tab.tsx';
import { customContracts, refreshStoredContracts } from './contracts.ts';
import { EarlierWork } from './copy-list.tsx';
import type { DiceWork } from './player.ts';
import { type Player, sideName } from './player.ts';
import { RollTab } from './roll-tab.tsx';
import { Roster } from './roster.tsx';
import { SetActions, SetBar } from './set-bar.tsx';
import {
  applyWork,
  currentCopy,
  isEdited,
  isTyped,
  opened,
  STARTING_POINTS,
  updateCopy,
  WHOLE_SEASON,
} from './working-copy.ts';

const TYPING_MS = 400;

const TABS: PageTab<DiceWork>[] = [
  { id: 'card', label: 'Card', View: CardTab },
  { id: 'compare', label: 'Six contracts', View: CompareTab },
  { id: 'contract', label: 'Own contract', View: ContractTab },
  { id: 'roll', label: 'Roll', View: RollTab },
];

export function DiceLab() {
  // The lab works without the store, so a failure here only leaves its contracts out.
  const store = useResult('contracts', ({ signal }) => refreshStoredContracts(signal));
  const builtIn = useJob('dice.builtIn', undefined);
  if (!builtIn.value || !opened.value) return <Status task={builtIn} doing="Opening the lab" />;
  const { copy, files } = opened.value;
  return (
    <>
      <OpenLab key={copy.id} files={files} builtIn={builtIn.value} />
      <Status task={store} doing="Fetching the store's contracts" />
    </>
  );
}

function lineOf({ key, record, built }: Player) {
  const mark = isTyped(key) ? 'typed' : isEdited(key) && 'edited';
  const details = [
    record.team,
    record.kind,
    sideName(record.side),
    record.contract ?? built?.contract,
    record.clamped && 'clamped',
    mark,
  ];
  return {
    key,
    name: record.name,
    keywords: teamNames(record).join(' '),
    details: details.filter(Boolean).join(' · '),
  };
}

function addTyped(kind: string): void {
  const key = `typed-${freshSeed()}`;
  const { chances } = STARTING_POINTS.find((record) => record.kind === kind)!;
  updateCopy({
    typed: [{ key, record: { id: key, name: `New ${kind}`, kind, chances } }, ...currentCopy().typed],
    selected: key,
  });
  go(href('dice', 'card'));
}

function OpenLab({ files, builtIn }: { files: readonly SourceFile[]; builtIn: readonly CardContract[] }) {
  const copy = currentCopy();
  const { minPa, year, league, selected, typed, edits, overrides } = copy;
  const task = useJob(
    'dice.read',
    { files, minPa, year, league, sheet: copy.sheet },
    minPa || year || league ? TYPING_MS : 0,
  );
  const contracts = customContracts.value;
  const contractNames = ['auto', ...[...builtIn, ...contracts].map(({ name }) => name)];
  const players = useMemo(
    () => applyWork(copy, task.latest?.players ?? [], contractNames),
    [task.latest, typed, edits, overrides, contracts, copy.contract],
  );
  const lines = useMemo(() => players.map(lineOf), [players]);
  const player = players.find(({ key }) => key === selected) ?? players[0];
  const batch = {
    players,
    contracts,
    contract: contractNames.includes(copy.contract) ? copy.contract : 'standard',
  };
  const asRead = task.latest?.players.find(({ key }) => key === player?.key);
  return (
    <Outdated when={task.running}>
      <SetBar files={files} batch={batch} contractNames={contractNames} />
      <Status task={task} doing="Reading the files" />
      <EarlierWork />
      {player && <SetActions files={files} batch={batch} contractNames={contractNames} />}
      <Warnings warnings={task.latest?.warnings} />
      <div class="with-roster">
        <Roster lines={lines} selected={player?.key} onSelect={(selected) => updateCopy({ selected })}>
          <div class="row">
            {['batter', 'pitcher'].map((kind) => (
              <Button
                key={kind}
                size="compact"
                class="grow"
                aria-label={`Type a new ${kind}`}
                onClick={() => addTyped(kind)}
              >
                <Glyph name="plus" />
                new {kind}
              </Button>
            ))}
          </div>
        </Roster>
        <div class="stack">
          {player && (
            <PageTabs
              page="dice"
              label="Dice lab"
              tabs={TABS}
              given={{ batch, player, asRead, builtIn, contractNames }}
            />
          )}
          {!player && !task.running && (
            <Empty
              icon="baseball-bat"
              title="No cards to show"
              text="Drop a season's tables or a file of chances, or type a new batter or pitcher."
            >
              {Boolean(minPa || year || league) && (
                <Button kind="primary" onClick={() => updateCopy(WHOLE_SEASON)}>
                  Clear the season's settings
                </Button>
              )}
            </Empty>
          )}
        </div>
      </div>
    </Outdated>
  );
}
