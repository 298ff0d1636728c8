/** The Belts tab: each belt's order, and boards for moving cards between belts that share them. */

import { useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import type { Card } from '../../../packs/card.ts';
import { hasAspect } from '../../../packs/card.ts';
import { fullName } from '../../../packs/finder.ts';
import { CARD_ROW_HEIGHT, CardRow, Pip } from '../../cards/card-face.tsx';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { SearchField, SelectField } from '../../ui/fields.tsx';
import { Glyph } from '../../ui/icon.tsx';
import { CommandLine, DownloadButton, Empty, Meter, Panel, Verdict } from '../../ui/layout.tsx';
import { whole } from '../../ui/numbers.ts';
import { searchFor } from '../../ui/search.ts';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { href, Link } from '../common/route.tsx';
import { Problems, Status } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { useResult, useTask } from '../work/use-task.ts';
import type { BeltStrip } from './jobs/deal.ts';
import type { Board } from './jobs/plan.ts';
import { ASSIGNMENT_FILE, type Lab, movedCards, planArguments, type ReadList } from './lab.ts';
import type { Move } from './setup.ts';
import { changeMoves, earlierMoves, lab as settings, undoMove, workOn } from './state.ts';
import './belts.css';

export function BeltsTab(lab: Lab) {
  const { setup, prepared, list } = lab;
  const { seed } = settings.value;
  const task = useResult(JSON.stringify([setup, seed]), async (control) =>
    prepared.outline ? run('packs.strips', { setup, seed }, control) : [],
  );
  const strips = task.latest ?? [];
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
        <Link to={href('packs', 'recipe')}>See the recipe</Link>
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
  const [lastMove, setLastMove] = useState('');
  const saving = useTask<void>();
  const moved = movedCards(prepared);
  const canUndo = earlierMoves.value.length > 0;
  const setMoves = (moves: Move[], said: string) => {
    setLastMove(said);
    changeMoves(setup.list, moves);
  };
  const undo = () => {
    setLastMove('Undone.');
    undoMove(setup.list);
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
          <Button size="compact" aria-disabled={!canUndo} onClick={() => canUndo && undo()}>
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

interface Props {
  board: Board;
  strip: BeltStrip | undefined;
  /** Some belt's rules can't be met. */
  isBroken: boolean;
  list: ReadList;
  search: string;
  onMove(card: Card, belt: string): void;
}

let dragged: { card: Card; to: readonly string[] } | undefined;

/** One belt: its order, its coverage, and its cards, which move by click, key or drag. */
function BeltBoard({ board, strip, isBroken, list, search, onMove }: Props) {
  const { belt, others, cover, length } = board;
  const [chosen, setTarget] = useState('');
  const [isOver, setOver] = useState(false);
  // The last order keeps its room while a rule is broken, so that the cards don't jump under the pointer.
  const lastStrip = useRef(strip);
  lastStrip.current = strip ?? lastStrip.current;
  const target = others.includes(chosen) ? chosen : others[0];
  const cards = useMemo(() => {
    const fits = searchFor(search);
    return board.cards
      .map(({ id, home }) => ({ card: list.cardOf.get(id)!, isMoved: home !== belt }))
      .filter(({ card }) => fits(`${card.id} ${fullName(card)} ${card.aspects.join(' ') || 'neutral'}`))
      .sort((one, other) => Number(other.isMoved) - Number(one.isMoved));
  }, [board, search]);
  const scale = Math.max(1, ...cover.flatMap(({ held, needed }) => [held, needed])) * 1.1;
  const drag = (act: (card: Card) => void) => (event: DragEvent) => {
    if (!dragged?.to.includes(belt)) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    act(dragged.card);
  };

  return (
    <section
      class={classes('panel paper stack board', isOver && 'over')}
      aria-label={`Belt ${belt}`}
      onDragEnter={drag(() => {})}
      onDragOver={drag(() => {})}
      onDragLeave={drag(() => {})}
      onDrop={drag((card) => onMove(card, belt))}
    >
      <header class="row panel-head">
        <h2>{belt}</h2>
        <p class="muted small">{strip ? describeBelt(strip) : counted(board.cards.length, 'card')}</p>
      </header>
      <div class={classes('strip-place', isBroken && 'broken')}>
        {lastStrip.current && <Strip strip={lastStrip.current} list={list} />}
        {isBroken && <p class="no-strip muted">There is no order to show until every rule can be met.</p>}
      </div>
      <ul class="coverage small" aria-label={`Coverage of ${belt}`}>
        {cover.map(({ aspect, every, held, needed }) => (
          <li key={aspect}>
            <span>
              <Pip look={list.looks.aspect(aspect)} /> {aspect} in every {every}
            </span>
            <span class="needed" style={{ '--needed': `${(100 * needed) / scale}%` }}>
              <Meter share={held / scale} paint={list.looks.aspect(aspect).style['--paint']} />
            </span>
            <Verdict good={held >= needed}>
              {held} of {length}, needs {needed}
            </Verdict>
          </li>
        ))}
      </ul>
      <div class="stack belt-cards">
        {others.length > 1 ? (
          <SelectField
            label="A chosen card moves to"
            class="inline"
            value={target!}
            options={others}
            onChange={setTarget}
          />
        ) : (
          target && (
            <p class="muted small">Click a card, press Enter on it or drag it to move it to {target}.</p>
          )
        )}
        <VirtualList
          label={`Cards of ${belt}`}
          items={cards}
          rowHeight={CARD_ROW_HEIGHT}
          empty={search.trim() ? 'No card on this belt fits that search.' : 'This belt has no cards.'}
          minColumnWidth={260}
          resetKey={search}
        >
          {({ card, isMoved }, _, isCurrent) => (
            // biome-ignore lint/a11y/noStaticElementInteractions: dragging repeats what the button inside does
            <div
              draggable
              onDragStart={(event) => {
                dragged = { card, to: others };
                event.dataTransfer?.setData('text/plain', fullName(card));
              }}
              onDragEnd={() => {
                dragged = undefined;
              }}
            >
              <CardRow
                card={card}
                looks={list.looks}
                action={`Move to ${target}`}
                tabIndex={isCurrent ? 0 : -1}
                onClick={() => target && onMove(card, target)}
              >
                {isMoved && <span class="tag moved">moved</span>}
                <Glyph name="right" />
              </CardRow>
            </div>
          )}
        </VirtualList>
      </div>
    </section>
  );
}

interface StripProps {
  strip: BeltStrip;
  list: ReadList;
}

function describeBelt({ cards, length, spacing: [least, most] }: BeltStrip): string {
  const spacing = most > 0 && `no repeat within ${least === most ? least : `${least} to ${most}`}`;
  return [counted(cards, 'card'), length !== cards && `${whole(length)} a boot`, spacing]
    .filter(Boolean)
    .join(' · ');
}

const cellsOf = ({ strip, list }: StripProps) =>
  strip.boots.flatMap((ids, boot) =>
    ids.flatMap((id, at) =>
      list.cardOf.has(id) ? { card: list.cardOf.get(id)!, boot, isSeam: boot > 0 && at === 0 } : [],
    ),
  );

/** A belt in miniature. */
function Ribbon(props: StripProps) {
  const cells = cellsOf(props);
  const stops = cells.map(
    ({ card }, at) =>
      `${props.list.looks.aspectsOf(card)[0]!.style['--paint']} 0 ${(100 * (at + 1)) / cells.length}%`,
  );
  return (
    <span class="ribbon" style={{ background: `linear-gradient(90deg, ${stops.join()})` }}>
      {cells.map(
        ({ isSeam }, at) => isSeam && <i key={at} style={{ left: `${(100 * at) / cells.length}%` }} />,
      )}
    </span>
  );
}

/** Consecutive boots, with a window that slides along them and says what it holds. */
function Strip({ strip, list }: StripProps) {
  const cells = cellsOf({ strip, list });
  const size = Math.max(1, ...strip.cover.map(({ every }) => every));
  const last = Math.max(0, cells.length - size);
  const [chosen, setStart] = useState(strip.boots[0]!.length - Math.ceil(size / 2));
  const start = Math.max(0, Math.min(last, chosen));
  const held = cells.slice(start, start + size);
  if (held.length === 0) return null;

  const { card: first } = held[0]!;
  const again = cells.findIndex(({ card }, at) => at > start && card === first);
  const counts = strip.cover.map(
    ({ aspect, every }) =>
      `${held.slice(0, every).filter(({ card }) => hasAspect(card, aspect)).length} ${aspect}`,
  );
  const place = size === 1 ? `Card ${start + 1}` : `Cards ${start + 1}–${start + held.length}`;
  const across = held.slice(1).some(({ isSeam }) => isSeam) ? ', across a seam' : '';
  const reading = `${place}${across}${counts.length > 0 ? `: ${counts.join(', ')}` : ''}.`;
  const recurrence = `${fullName(first)}${again < 0 ? '' : ` is back in ${again - start}`}.`;
  const point = ({ target }: PointerEvent) => {
    const at = (target as HTMLElement).closest<HTMLElement>('[data-at]')?.dataset.at;
    if (at) setStart(Number(at));
  };
  return (
    <div class="strip-box">
      <div
        class="strip"
        role="img"
        aria-label={`${counted(strip.boots.length, 'boot')} of ${strip.name}. The slider below reads along them.`}
        onPointerOver={point}
      >
        {cells.map(({ card, isSeam }, at) => {
          const [main, second] = list.looks.aspectsOf(card);
          return (
            <span
              key={at}
              data-at={at}
              class={classes(
                'cell',
                isSeam && 'seam',
                at >= start && at < start + size && 'held',
                card === first && 'same',
              )}
              style={{ ...main!.style, '--second': second?.style['--paint'] ?? main!.style['--paint'] }}
            >
              {main!.letters}
            </span>
          );
        })}
      </div>
      <input
        type="range"
        aria-label={`Read along ${strip.name}`}
        aria-valuetext={`${reading} ${recurrence}`}
        min={0}
        max={last}
        value={start}
        onInput={(event) => setStart(event.currentTarget.valueAsNumber)}
      />
      <p class="small reading">
        <b>{reading}</b> <span class="muted">{recurrence}</span>
        {strip.length > strip.boots[0]!.length && (
          <span class="muted"> Only the cards around the seam are drawn.</span>
        )}
      </p>
    </div>
  );
}
