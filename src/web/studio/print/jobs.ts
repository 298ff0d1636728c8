/** What workers do for printing: find the cards that a source stands for, and draw them as PDF or SVG. */

import { CardmillError, type Problem } from '../../../core/errors.ts';
import { sum } from '../../../core/stats.ts';
import type { BuiltCard } from '../../../dice/card.ts';
import { parseBuiltCards } from '../../../dice/card-file.ts';
import type { Card } from '../../../packs/card.ts';
import { diceCards, runnerChart } from '../../../render/dice-cards.ts';
import { gameCardFace } from '../../../render/game-cards.ts';
import { type LeagueKit, leagueKit } from '../../../render/league-kit.ts';
import { chooseCards, copiesOf, facesOf, listCards, packCards } from '../../../render/playtest-cards.ts';
import type { PlaytestPrintCard, PrintCard } from '../../../render/print-card.ts';
import type { SheetOptions } from '../../../render/sheet-options.ts';
import { fetchResponse } from '../../client/http.ts';
import { whole } from '../../ui/numbers.ts';
import { iconUrl } from '../../ui/paths.ts';
import { fetchGame } from '../common/game-cards.ts';
import { buildCards } from '../dice/jobs.ts';
import type { Batch } from '../dice/player.ts';
import { type Deal, dealPacks } from '../packs/jobs/deal.ts';
import { listOf } from '../packs/jobs/list.ts';
import type { ListSource } from '../packs/setup.ts';
import type { ReportProgress } from '../work/job-tools.ts';

/** What to print, as a worker can find it. */
export type PrintSource =
  | { kind: 'packs'; deal: Deal }
  /** With `ids`, one copy for each; without, the whole list. */
  | { kind: 'list'; list: ListSource; ids?: readonly string[] }
  /** The cards of this server's game. */
  | { kind: 'game' }
  | { kind: 'players'; batch: Batch }
  | { kind: 'built'; cards: readonly BuiltCard[] }
  /** Built cards as JSON Lines on the server. */
  | { kind: 'stored'; path: string };

interface Choice {
  /** Numbers, ranges or names of a list's cards, or a team of dice cards. Empty for all. */
  only?: string;
  copies?: number | undefined;
  /** Adds the teams' rosters, the charts and a scoresheet to dice cards. */
  asKit?: boolean;
}

interface Found {
  cards: Iterable<PrintCard>;
  count: number;
  pages?: LeagueKit['pages'] | undefined;
}

type FaceOf = (card: Card) => PlaytestPrintCard;

const ICONS_AT_ONCE = 24;

/** Adds the picture that a card's `icon` column names, where the server has one of that name. */
async function withArt(cards: readonly Card[], faceOf: FaceOf, report: ReportProgress): Promise<FaceOf> {
  const names = [...new Set(cards.flatMap(({ extra }) => extra.icon || []))];
  const art = new Map<string | undefined, PlaytestPrintCard['art']>();
  const fetchArt = async (name: string) => {
    const svg = await (await fetch(iconUrl(name.toLowerCase()))).text();
    const [, size, path] = /viewBox="0 0 (\d+).* d="([^"]+)"/s.exec(svg) ?? [];
    if (path) art.set(name, { path, size: Number(size), credit: 'icons from game-icons.net, CC BY 3.0' });
  };
  for (let done = 0; done < names.length; done += ICONS_AT_ONCE) {
    report({ done, total: names.length, unit: 'pictures fetched' });
    await Promise.all(names.slice(done, done + ICONS_AT_ONCE).map(fetchArt));
  }
  return (card) => ({ ...faceOf(card), art: art.get(card.extra.icon) });
}

async function ofList(
  all: readonly Card[],
  faceOf: FaceOf,
  { only, copies }: Choice,
  report: ReportProgress,
): Promise<Found> {
  const cards = only?.trim() ? chooseCards(all, only) : all;
  return {
    cards: listCards(cards, { copies, faceOf: await withArt(cards, faceOf, report) }),
    count: sum(cards.map((card) => copiesOf(card, { copies }))),
  };
}

function ofDice(built: readonly (BuiltCard & { team?: unknown })[], { only, asKit }: Choice): Found {
  const kit = asKit ? leagueKit(built, { teams: only ? [only] : undefined }) : undefined;
  const cards = diceCards(kit?.cards ?? built.filter(({ team }) => !only || team === only));
  return { cards, count: cards.length, pages: kit?.pages };
}

async function findCards(source: PrintSource, choice: Choice, report: ReportProgress): Promise<Found> {
  switch (source.kind) {
    case 'packs': {
      const { packs } = await dealPacks(source.deal);
      const dealt = packs.flatMap(({ cards }) => cards.map(({ card }) => card));
      const faceOf = await withArt(dealt, facesOf((await listOf(source.deal.setup.list)).cards), report);
      return { cards: packCards(packs, { faceOf }), count: dealt.length };
    }
    case 'list': {
      const { cards } = await listOf(source.list);
      if (!source.ids) return ofList(cards, facesOf(cards), choice, report);
      const byId = new Map(cards.map((card) => [card.id, card]));
      return ofList(
        source.ids.flatMap((id) => byId.get(id) ?? []),
        facesOf(cards),
        { copies: 1 },
        report,
      );
    }
    case 'game': {
      const { world, cards } = await fetchGame(report);
      const faces = new Map<string, (typeof cards)[number]>(cards.map((card) => [card.number, card]));
      const listed = cards.map(
        ({ number, name, icon }): Card => ({
          id: number,
          number,
          name,
          aspects: [],
          available: true,
          extra: { icon },
          printings: [],
        }),
      );
      return ofList(
        listed,
        ({ id }) => gameCardFace({ ...faces.get(id)!, effects: [] }, world.colours),
        choice,
        report,
      );
    }
    case 'players': {
      // A kit needs the other teams' cards too, for players who were traded.
      const players = source.batch.players.filter(
        ({ record }) => choice.asKit || !choice.only || record.team === choice.only,
      );
      return ofDice(buildCards({ ...source.batch, players }, report).cards, choice);
    }
    case 'built':
      return ofDice(source.cards, choice);
    case 'stored':
      return ofDice(parseBuiltCards(await (await fetchResponse('GET', source.path)).text()), choice);
  }
}

/** The finished PDF has to fit in the browser. */
const MAX_CARDS = 25_000;
const MAX_WARNINGS = 50;

function collectWarnings() {
  const warnings: Problem[] = [];
  const onWarning = (warning: Problem) => {
    if (warnings.length < MAX_WARNINGS && warnings.every(({ message }) => message !== warning.message))
      warnings.push(warning);
  };
  return { warnings, onWarning };
}

export const printJobs = {
  async svg({ source }: { source: PrintSource }, report: ReportProgress) {
    const [card] = (await findCards(source, {}, report)).cards;
    const { warnings, onWarning } = collectWarnings();
    const { cardSvg } = await import('../../../render/svg.ts');
    return { svg: await cardSvg(card!, { onWarning }), warnings };
  },

  async pdf(
    job: { source: PrintSource; choice: Choice; sheet: SheetOptions; withChart: boolean },
    report: ReportProgress,
  ) {
    const { cards, count, pages } = await findCards(job.source, job.choice, report);
    if (count > MAX_CARDS) {
      const message = `that would be ${whole(count)} cards, and the studio's limit is ${whole(MAX_CARDS)}`;
      throw new CardmillError({
        code: 'too-large',
        message,
        cure: 'Print fewer at a time, or use the command line',
      });
    }
    const { warnings, onWarning } = collectWarnings();
    const { sheetsPdf } = await import('../../../render/pdf.ts');
    const chunks: Blob[] = [];
    const onProgress = (done: number) => report({ done, total: count, unit: 'cards drawn' });
    for await (const chunk of sheetsPdf(cards, {
      ...job.sheet,
      pages,
      chart: job.withChart && !pages ? runnerChart : undefined,
      onWarning,
      onProgress,
    })) {
      chunks.push(new Blob([chunk]));
    }
    return { pdf: new Blob(chunks), count, warnings };
  },
};
