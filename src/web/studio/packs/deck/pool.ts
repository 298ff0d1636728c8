import { confirm } from '../../../ui/dialog.tsx';
import type { SourceFile } from '../../work/source-file.ts';
import type { OpenedPack } from '../jobs/deal.ts';
import { changeWork, workOn } from '../state.ts';

export const SEALED_PACKS = 6;

export const poolOf = (packs: readonly OpenedPack[]) =>
  packs.flatMap(({ pulls }) => pulls.map(({ id }) => id));

/** Starts a deck from these packs, asking first if that would throw one away. */
export async function replacePool(source: SourceFile, packs: readonly OpenedPack[]): Promise<boolean> {
  const { deck, pool: old } = workOn(source);
  const pool = poolOf(packs);
  if (pool.join() === old.join()) return true;
  const text = 'The deck that you were building from the old pool will be lost. Export it first to keep it.';
  if (
    deck.cards.length > 0 &&
    !(await confirm({ title: 'Start a new deck?', text, action: 'Start a new deck', danger: true }))
  )
    return false;
  changeWork(source, { pool, deck: { name: '', author: deck.author, cards: [] } });
  return true;
}
