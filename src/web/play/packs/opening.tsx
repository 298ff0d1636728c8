/** Opening packs, and showing what they held. */
import { counted } from '../../../core/words.ts';
import { deckSize } from '../../../game/deck.ts';
import type { CardCounts } from '../../../game/model.ts';
import type { Failure, MAX_PACKS_AT_ONCE } from '../../../protocol/socket.ts';
import type { OpenedPack } from '../../../protocol/state.ts';
import type { CardFace, PackOdds } from '../../../protocol/world.ts';
import { ServerError } from '../../client/errors.ts';
import { request } from '../../client/http.ts';
import { send } from '../../client/socket.tsx';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { whole } from '../../ui/numbers.ts';
import { oddsPath } from '../../ui/paths.ts';
import { tip } from '../../ui/tooltip.tsx';
import { ShownCard } from '../art/card.tsx';
import { PackArt } from '../art/pack-art.tsx';
import { CardGrid } from '../cards/card-grid.tsx';
import { addToDeck } from '../decks/deck-edits.ts';
import { DeckChoice } from '../decks/deck-list.tsx';
import { loadOwnedFaces } from '../state/faces.ts';
import { useLoaded, Waiting } from '../state/loading.tsx';
import { chosenDeck, collectionWith, noteNewCards, player, signedIn, updatePlayer } from '../state/player.ts';
import { notePulls, prefersNoMotion } from '../state/preferences.ts';
import { go, href } from '../state/route.ts';
import './opening.css';
import { FaceDown, Tearing, useReveal } from './reveal.tsx';

export interface OpenedPacks {
  opened: OpenedPack[];
  /** Why the other packs stayed shut. */
  failures: Failure[];
}

/** The most that one command takes. */
const BATCH: typeof MAX_PACKS_AT_ONCE = 100;

function addToCollection(opened: OpenedPack[], owned: CardCounts, unseen: Set<string>) {
  if (!signedIn.value) return;
  const { packs, retried } = player();
  const gone = new Set(opened.map(({ pack }) => pack.id));
  updatePlayer({
    collection: collectionWith(owned),
    packs: packs.filter(({ id }) => !gone.has(id)),
    retried: retried.filter(({ pack }) => !gone.has(pack.id)),
  });
  const firstSeen = opened.filter(({ pack }) => unseen.has(pack.id));
  notePulls(firstSeen.flatMap(({ cards }) => cards));
  noteNewCards(firstSeen.flatMap(({ fresh }) => fresh));
}

/** Opens packs, a batch a command. Their cards are in the collection before any is shown. */
export async function openPacks(ids: string[], onProgress: (done: number) => void): Promise<OpenedPacks> {
  const result: OpenedPacks = { opened: [], failures: [] };
  const { packs, retried } = player();
  const unseen = new Set([...packs, ...retried.map(({ pack }) => pack)].map(({ id }) => id));
  try {
    for (let at = 0; at < ids.length; at += BATCH) {
      const { opened, owned, failed } = await send('packs.open', { packs: ids.slice(at, at + BATCH) });
      addToCollection(opened, owned, unseen);
      result.opened.push(...opened);
      result.failures.push(...failed.map(({ error }) => error));
      onProgress(Math.min(ids.length, at + BATCH));
    }
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    result.failures.push(error.answer.error);
  }
  return result;
}

interface Pull {
  card: CardFace;
  fresh: boolean;
  /** Its distance from the starting number, if that is past the pack's radius. */
  far: number | undefined;
}

async function pullsOf(opened: OpenedPack[]): Promise<Pull[]> {
  const faces = new Map(
    (await loadOwnedFaces(opened.flatMap(({ cards }) => cards))).map((face) => [face.number, face]),
  );
  const radii = new Map<string, number>();
  const pulls: Pull[] = [];
  for (const { pack, cards, fresh } of opened) {
    if (pack.near && !radii.has(pack.type)) {
      const odds = await request<PackOdds>('GET', oddsPath(pack)).catch(() => undefined);
      radii.set(pack.type, odds?.distance?.radius ?? Number.POSITIVE_INFINITY);
    }
    cards.forEach((number, at) => {
      const card = faces.get(number);
      const distance = pack.near ? Math.abs(Number(number) - pack.near) : 0;
      const far = pack.near && distance > radii.get(pack.type)! ? distance : undefined;
      if (card) pulls.push({ card, far, fresh: fresh.includes(number) && cards.indexOf(number) === at });
    });
  }
  return pulls;
}

function PulledCard({ pull: { card, fresh, far }, current = true }: { pull: Pull; current?: boolean }) {
  const deck = chosenDeck();
  const [inDeck, owned] = [deck.cards[card.number] ?? 0, player().collection[card.number] ?? 0];
  return (
    <div class={classes('pull', fresh && 'fresh', far !== undefined && 'far')}>
      <span class="pull-marks">
        {fresh && owned > 0 && <b>New</b>}
        {far && <b class="far-mark">★ Far-flung: {whole(far)} away</b>}
      </span>
      <ShownCard card={card} tabIndex={current ? 0 : -1} />
      <Button
        size="compact"
        tabIndex={current ? 0 : -1}
        {...tip(`The deck has ${inDeck} of your ${owned} ${card.name}.`)}
        aria-disabled={inDeck >= owned}
        onClick={() => inDeck < owned && addToDeck(deck.id, card.number)}
      >
        {inDeck < owned ? 'Add to deck' : owned > 0 ? 'In the deck' : 'Salvaged'}
      </Button>
    </div>
  );
}

function NextSteps() {
  const [next] = player().packs;
  return (
    <>
      <div class="row">
        <span class="small">Add to</span> <DeckChoice />
        <a class="button" href={href('decks', chosenDeck().id)}>
          Edit deck
        </a>
      </div>
      <div class="row">
        {next && (
          <Button
            onClick={(event) =>
              isRepeatPress('next-pack', event) || go(href('packs', next.id), { replace: true })
            }
          >
            Next pack ({player().packs.length})
          </Button>
        )}
        <a class="button primary" href={href('world')}>
          To the map
        </a>
      </div>
      <span class="sr-only" role="status">
        The deck has {deckSize(chosenDeck().cards)} cards.
      </span>
    </>
  );
}

/** An old opening can be looked at again, after some of its cards have been salvaged. */
function summaryOf(pulls: Pull[]): string {
  const left = { ...player().collection };
  const gone = pulls.filter(({ card: { number } }) => {
    left[number] = (left[number] ?? 0) - 1;
    return left[number] < 0;
  }).length;
  const cards = counted(pulls.length, 'card');
  if (gone > 0)
    return `${cards}. You have since salvaged ${gone === pulls.length ? 'them all' : whole(gone)}.`;
  return `${cards}, ${whole(pulls.filter(({ fresh }) => fresh).length)} new. They are in your collection.`;
}

export function Opening({ opened }: Pick<OpenedPacks, 'opened'>) {
  const { value: pulls, error } = useLoaded(opened, () => pullsOf(opened));
  const single = opened.length === 1;
  const [turned, setTurned] = useReveal(
    single && !prefersNoMotion() ? -1 : Number.POSITIVE_INFINITY,
    pulls?.length,
    (at) => (pulls?.[at]?.far ? 'rare' : pulls?.[at]?.fresh ? 'chime' : 'card'),
  );
  const { pack } = opened[0]!;
  const done = pulls && turned >= pulls.length;
  const rank = ({ far, fresh }: Pull) => (far ? 2 : 0) + Number(fresh);
  return (
    <div class="opening">
      <header>
        <h1>{single ? pack.name : counted(opened.length, 'pack')}</h1>
        <p role="status">{done ? summaryOf(pulls) : 'Opening…'}</p>
      </header>
      {error ? (
        <Waiting error={error} />
      ) : !pulls || turned < 0 ? (
        <Tearing torn={!!pulls}>
          <PackArt pack={pack} />
        </Tearing>
      ) : single ? (
        <ul class="pulls dealt" aria-label="Cards in the pack">
          {pulls.map((pull, at) => (
            <li key={at} class={classes(at < turned && 'turned')} style={{ '--at': at }}>
              {at < turned ? <PulledCard pull={pull} /> : <FaceDown at={at} onTurn={setTurned} />}
            </li>
          ))}
        </ul>
      ) : (
        <CardGrid
          label="Cards in the packs"
          items={pulls.toSorted((a, b) => rank(b) - rank(a))}
          footroom={66}
        >
          {(pull, current) => <PulledCard pull={pull} current={current} />}
        </CardGrid>
      )}
      <footer>
        {done || error ? (
          <NextSteps />
        ) : (
          <Button onClick={() => setTurned(Number.POSITIVE_INFINITY)}>Skip</Button>
        )}
      </footer>
    </div>
  );
}
