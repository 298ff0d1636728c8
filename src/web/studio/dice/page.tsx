import { Empty } from '../../ui/layout.tsx';
import './dice.css';
import { useEffect, useMemo } from 'preact/hooks';
import { freshSeed } from '../../../core/random.ts';
import type { CardContract } from '../../../dice/contract.ts';
import { Button } from '../../ui/button.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { go, href, type PageTab, PageTabs } from '../common/route.tsx';
import { Status, Warnings } from '../common/status.tsx';
import { fetchContracts } from '../store/api.ts';
import type { SourceFile } from '../work/job-tools.ts';
import { useJob } from '../work/use-task.ts';
import { CardTab } from './card-tab.tsx';
import { CompareTab } from './compare-tab.tsx';
import { ContractTab } from './contract-tab.tsx';
import type { DiceWork } from './player.ts';
import { type Player, sideName } from './player.ts';
import { RollTab } from './roll-tab.tsx';
import { Roster } from './roster.tsx';
import { SetActions, SetBar } from './set-bar.tsx';
import {
  customContracts,
  isEdited,
  isTyped,
  lab,
  rosterFiles,
  STARTING_POINTS,
  storedContracts,
  WHOLE_SEASON,
  withWork,
} from './state.ts';

const TYPING_MS = 400;

const TABS: PageTab<DiceWork>[] = [
  { id: 'card', label: 'Card', View: CardTab },
  { id: 'compare', label: 'Six contracts', View: CompareTab },
  { id: 'contract', label: 'Own contract', View: ContractTab },
  { id: 'roll', label: 'Roll', View: RollTab },
];

export function DiceLab() {
  useEffect(() => {
    // The lab works without the store, so a failure here only leaves its contracts out.
    fetchContracts().then(
      (all) => {
        storedContracts.value = all.filter(({ builtIn }) => !builtIn).map(({ contract }) => contract);
      },
      () => {},
    );
  }, []);
  const builtIn = useJob('dice.builtIn', undefined);
  if (!builtIn.value || !rosterFiles.value) return <Status task={builtIn} doing="Opening the lab" />;
  return <OpenLab files={rosterFiles.value} builtIn={builtIn.value} />;
}

function lineOf({ key, record }: Player) {
  const mark = isTyped(key) ? 'typed' : isEdited(key) && 'edited';
  const details = [
    record.team,
    record.kind,
    sideName(record.side),
    record.contract,
    record.clamped && 'clamped',
    mark,
  ];
  return { key, name: record.name, details: details.filter(Boolean).join(' · ') };
}

function addTyped(kind: string): void {
  const key = `typed-${freshSeed()}`;
  const { chances } = STARTING_POINTS.find((record) => record.kind === kind)!;
  lab.update({
    typed: [{ key, record: { id: key, name: `New ${kind}`, kind, chances } }, ...lab.value.typed],
    selected: key,
  });
  go(href('dice', 'card'));
}

function OpenLab({ files, builtIn }: { files: readonly SourceFile[]; builtIn: readonly CardContract[] }) {
  const { minPa, year, league, selected, typed, edits, overrides } = lab.value;
  const task = useJob('dice.read', { files, minPa, year, league }, minPa || year || league ? TYPING_MS : 0);
  const contracts = customContracts.value;
  const contractNames = ['auto', ...[...builtIn, ...contracts].map(({ name }) => name)];
  const players = useMemo(
    () => withWork(task.value?.players ?? [], contractNames),
    [task.value, typed, edits, overrides, contracts],
  );
  const lines = useMemo(() => players.map(lineOf), [players]);
  const player = players.find(({ key }) => key === selected) ?? players[0];
  const batch = {
    players,
    contracts,
    contract: contractNames.includes(lab.value.contract) ? lab.value.contract : 'standard',
  };
  return (
    <>
      <SetBar files={files} batch={batch} contractNames={contractNames} />
      <Status task={task} doing="Reading the files" />
      {player && <SetActions files={files} batch={batch} />}
      <Warnings warnings={task.value?.warnings} />
      <div class="with-roster">
        <Roster
          key={files[0]!.key}
          lines={lines}
          selected={player?.key}
          onSelect={(selected) => lab.update({ selected })}
        >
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
              given={{ batch, player, builtIn, contractNames }}
            />
          )}
          {!player && !task.running && (
            <Empty
              icon="baseball-bat"
              title="No cards to show"
              text="Drop a season's tables or a file of chances, or type a new batter or pitcher."
            >
              {Boolean(minPa || year || league) && (
                <Button kind="primary" onClick={() => lab.update(WHOLE_SEASON)}>
                  Clear the season's settings
                </Button>
              )}
            </Empty>
          )}
        </div>
      </div>
    </>
  );
}
