import { sum } from '../../core/stats.ts';
import { gameCardList } from '../../game/cards.ts';
import { gameFaces, listFaces } from '../../node/card-faces.ts';
import { loadGameFolder } from '../../node/game-folder.ts';
import { loadList, loadPlan, type PlanFiles } from '../../node/pack-plan.ts';
import type { CardList } from '../../packs/card.ts';
import { createCollator } from '../../packs/deal/collator.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import type { Plan } from '../../packs/plan/types.ts';
import {
  chooseCards,
  copiesOf,
  listCards,
  type PackOptions,
  packCards,
} from '../../render/playtest-cards.ts';
import { seedOrChoose, warn } from '../output.ts';
import type { SheetFlags } from '../print/options.ts';
import { writePrinted } from '../print/write.ts';

interface PrintOptions extends SheetFlags, PlanFiles {
  /** Packs, and not the list itself. */
  deal: boolean;
  count?: number;
  seed?: string;
  /** Which cards to print. */
  only?: string | undefined;
  images?: string;
  copies?: number;
}

interface Source {
  faceOf: NonNullable<PackOptions['faceOf']>;
  inputs: string[];
}

export async function printFile(file: string, options: PrintOptions): Promise<void> {
  const loaded = await (options.deal ? loadPlan : loadList)(file, options);
  await print(
    loaded,
    { faceOf: await listFaces(loaded.cards), inputs: [file, ...(options.cards ?? [])] },
    options,
  );
}

export async function printGame(dir: string | undefined, options: PrintOptions): Promise<void> {
  const game = await loadGameFolder(dir);
  const list = gameCardList(game);
  const loaded = options.deal ? planPacks(list, { near: options.near }) : list;
  await print(loaded, { faceOf: await gameFaces(game), inputs: [] }, options);
}

async function print(
  loaded: Plan | CardList,
  { faceOf, inputs }: Source,
  options: PrintOptions,
): Promise<void> {
  warn(loaded.warnings);
  if (options.images === undefined) return write(loaded, { faceOf, inputs }, options);
  const { openImageFolder } = await import('../../node/card-images.ts');
  const folder = await openImageFolder(options.images, loaded.cards);
  const withImages: Source['faceOf'] = (card, printing) => ({
    ...faceOf(card),
    images: folder.imagesOf(card, printing),
  });
  await write(loaded, { faceOf: withImages, inputs }, options);
  warn(folder.warnings());
}

function write(loaded: Plan | CardList, { faceOf, inputs }: Source, options: PrintOptions): Promise<void> {
  if ('layouts' in loaded) {
    const packs = createCollator(loaded, { seed: seedOrChoose(options.seed) }).take(options.count ?? 1);
    const count = sum(packs.map(({ cards }) => cards.length));
    return writePrinted({ cards: packCards(packs, { faceOf }), count, inputs }, options);
  }
  const { copies } = options;
  const cards = options.only === undefined ? loaded.cards : chooseCards(loaded.cards, options.only);
  const count = sum(cards.map((card) => copiesOf(card, { copies })));
  return writePrinted({ cards: listCards(cards, { copies, faceOf }), count, inputs }, options);
}
