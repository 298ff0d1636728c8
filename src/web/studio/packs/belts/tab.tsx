import { Link } from '../../common/route.tsx';
import './belts.css';
import { useState } from 'preact/hooks';
import { counted } from '../../../../core/words.ts';
import type { Card } from '../../../../packs/card.ts';
import { fullName } from '../../../../packs/plan/finder.ts';
import { Button } from '../../../ui/button.tsx';
import { confirm } from '../../../ui/dialog.tsx';
import { download } from '../../../ui/download.ts';
import { SearchField } from '../../common/fields.tsx';
import { CommandLine, DownloadButton, Empty, Panel } from '../../common/pieces.tsx';
import { Problems, Status, Verdict } from '../../common/status.tsx';
import { run } from '../../work/run.ts';
import { useResult, useTask } from '../../work/use-task.ts';
import { Pip } from '../card-bits.tsx';
import type { BeltStrip } from '../jobs/deal.ts';
import { ASSIGNMENT_FILE, type Lab, movedCards, planArguments, type ReadList } from '../lab.ts';
import type { Move } from '../setup.ts';
import { changeWork, lab as settings, workOn } from '../state.ts';
import { BeltBoard } from './board.tsx';
import { describeBelt, Ribbon, Strip } from './strip.tsx';

export function BeltsTab(lab: Lab) {
  const { setup, prepared, list } = lab;
  const { seed } = settings.value;
  const task = useResult(JSON.stringify([setup, seed]), async (control) =>
    prepared.outline ? run('packs.strips', { setup, seed }, control) : [],
  );
  const strips = task.value ?? [];
  const others = strips.filter(({ name }) => !prepared.boards.some(({ belt }) => belt === name));
  if (prepared.boards.length === 0 && task.value?.length === 0) {
    return (
      <Empty
        icon="windmill"
        title="This recipe has no belts"
        text={
          <>
            It draws from sheets, cubes or print runs. Choose a recipe with belts, such as “classic”, or give
            one of its sources <code>kind: belt</code>.
          </>
        }
      >
        <Link to="packs/recipe">See the recipe</Link>
      </Empty>
    );
  }
  return (
    <>
      <p class="muted">
        A belt deals its cards in order, one <i>boot</i> after another. Its promises hold at every offset,
        across the seams too.
      </p>
      <Status task={task} doing="Laying out the belts" />
      {prepared.boards.length > 0 && <SharedBelts lab={lab} strips={strips} />}
      {others.length > 0 && (
        <Panel title={prepared.boards.length > 0 ? 'The other belts' : 'Belts'}>
          <div>
            {others.map((strip, at) => (
              <OtherBelt
                key={strip.name}
                strip={strip}
                list={list}
                startsOpen={prepared.boards.length === 0 && at < 3}
              />
            ))}
          </div>
        </Panel>
      )}
    </>
  );
}

function SharedBelts({ lab, strips }: { lab: Lab; strips: readonly BeltStrip[] }) {
  const { setup, prepared, list } = lab;
  const recipe = prepared.recipe.id;
  const [search, setSearch] = useState('');
  const [history, setHistory] = useState<Move[][]>([]);
  const [lastMove, setLastMove] = useState('');
  const saving = useTask<void>();
  const moved = movedCards(prepared);
  const setMoves = (moves: Move[], said: string, before = [...history, workOn(setup.list).moves]) => {
    setHistory(before);
    setLastMove(said);
    changeWork(setup.list, { moves });
  };
  const move = (card: Card, belt: string) => {
    const home = prepared.boards.flatMap(({ cards }) => cards).find(({ id }) => id === card.id)?.home;
    const others = workOn(setup.list).moves.filter((each) => each.recipe !== recipe || each.card !== card.id);
    setMoves(
      belt === home ? others : [...others, { recipe, card: card.id, belt }],
      `Moved ${fullName(card)} to ${belt}.`,
    );
  };
  const putBack = async () => {
    const text = `${counted(moved, 'card')} will go back to where the recipe puts them.`;
    if (!(await confirm({ title: 'Put every card back?', text, action: 'Put them back' }))) return;
    setMoves(
      workOn(setup.list).moves.filter((each) => each.recipe !== recipe),
      'Every card is back.',
    );
  };
  const save = () =>
    saving.start(async (control) =>
      download(ASSIGNMENT_FILE, await run('packs.assignmentFile', setup, control)),
    );
  const aspects = new Map(
    prepared.boards
      .flatMap(({ cards }) => cards.flatMap(({ id }) => list.looks.aspectsOf(list.cardOf.get(id)!)))
      .map((look) => [look.name, look]),
  );

  return (
    <>
      <div class="toolbar">
        <div class="row">
          <SearchField label="Find a card or aspect" value={search} onInput={setSearch} />
          <ul class="row small legend" aria-label="Aspects">
            {[...aspects.values()].slice(0, 16).map((look) => (
              <li key={look.name}>
                <Pip look={look} /> {look.name}
              </li>
            ))}
          </ul>
        </div>
        <div class="row">
          <Button
            size="compact"
            aria-disabled={history.length === 0}
            onClick={() => history.length && setMoves(history.at(-1)!, 'Undone.', history.slice(0, -1))}
          >
            Undo
          </Button>
          <Button size="compact" aria-disabled={moved === 0} onClick={() => moved && putBack()}>
            Put all back
          </Button>
          <DownloadButton disabled={!prepared.outline} onClick={save}>
            Assignment
          </DownloadButton>
        </div>
      </div>
      <Status task={saving} doing="Writing the file" />
      <div class="columns boards">
        {prepared.boards.map((board) => (
          <BeltBoard
            key={board.belt}
            board={board}
            isBroken={!prepared.outline}
            strip={strips.find(({ name }) => name === board.belt)}
            list={list}
            search={search}
            onMove={move}
          />
        ))}
      </div>
      <div class="belt-verdict">
        <p role="status">
          {prepared.outline && <Verdict good>Every rule can be met.</Verdict>}{' '}
          <span class="muted">{lastMove}</span>
        </p>
        <Problems problems={prepared.problems} />
      </div>
      {moved > 0 && prepared.outline && (
        <CommandLine label="Deal from these belts:" words={['packs', 'open', ...planArguments(lab)]} />
      )}
    </>
  );
}

function OtherBelt({ strip, list, startsOpen }: { strip: BeltStrip; list: ReadList; startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="other-belt" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b class="clip">{strip.name}</b>
        <span class="muted small">{describeBelt(strip)}</span>
        <Ribbon strip={strip} list={list} />
      </summary>
      {isOpen && <Strip strip={strip} list={list} />}
    </details>
  );
}
