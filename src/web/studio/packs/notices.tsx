/** What the pack lab says above its tabs: how the list was read, and where the recipe in use might surprise. */

import { counted } from '../../../core/words.ts';
import type { ListSummary, RowGroup } from '../../../packs/card.ts';
import { summaryLines } from '../../../packs/lists/summary.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { whole } from '../../ui/numbers.ts';
import type { Lab } from './lab.ts';
import { draftIdOf, isOwnRecipe, recipeTitle } from './setup.ts';
import { changeWork, discardDraft, findDraft, saveDraft } from './state.ts';

const MAX_NAMES = 200;

const rowsIn = (groups: readonly RowGroup[]) => groups.reduce((total, { rows }) => total + rows.length, 0);

/** The same summary as `cardmill packs list` gives. Its first line shows even while it is closed. */
export function ReadingSummary({ summary }: { summary: ListSummary }) {
  const { formatName, cards, copies, leftOut, merged, unmatched } = summary;
  const changes = [
    leftOut.length > 0 && `${counted(rowsIn(leftOut), 'row')} left out`,
    merged.length > 0 && `${counted(rowsIn(merged), 'row')} merged`,
    unmatched.length > 0 && `${counted(unmatched.length, 'name')} without details`,
  ].filter(Boolean);
  return (
    <details class="reading-summary small">
      <summary>
        <span class="muted">
          Read as {formatName}: {counted(cards, 'card')}
          {copies !== cards && ` in ${whole(copies)} copies`}
          {changes.length > 0 && '; '}
        </span>
        <b>{changes.join(', ')}</b>
      </summary>
      <ul class="stack">
        {summaryLines(summary, MAX_NAMES).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </details>
  );
}

export function RecipeNotices({ list, setup, prepared }: Lab) {
  const { id, draftId, basis } = prepared.recipe;
  const { booster } = setup.list;
  const draft = findDraft(draftId);
  const own = list.recipes.find(isOwnRecipe);
  const editedBoosters = ['', ...(list.summary.boosters ?? [])].filter(
    (name) => name !== booster && findDraft(draftIdOf(id, name)),
  );
  const discard = async () => {
    const text =
      'The recipe goes back to what the list gives. Download it from the Recipe tab first to keep a copy.';
    if (await confirm({ title: 'Discard your edits?', text, action: 'Discard them', danger: true }))
      discardDraft(draftId);
  };
  return (
    <>
      {prepared.isFallback && (
        <p class="notice small">
          This list doesn't say what its packs hold, so “{recipeTitle(id)}” stands in.{' '}
          {prepared.outline
            ? 'Choose another recipe, or drop your own.'
            : 'Edit it to fit, or drop your own.'}
        </p>
      )}
      {draft && isOwnRecipe(id) && draft.basis !== basis && (
        <div class="notice toolbar small" role="status">
          <p class="prose">
            The list {draft.basis ? 'has' : 'may have'} changed since you edited its recipe. Your edited
            recipe is in use, and it names the cards one by one, so cards and odds that are new in the list
            are not dealt.
          </p>
          <div class="row">
            <Button size="compact" kind="primary" onClick={discard}>
              Use the list's recipe
            </Button>
            <Button size="compact" onClick={() => saveDraft({ ...draft, basis })}>
              Keep my edits
            </Button>
          </div>
        </div>
      )}
      {isOwnRecipe(id) && !draft && editedBoosters.length > 0 && (
        <p class="notice small">
          This booster is as the list gives it. Your edits are kept with the booster that you made them to:{' '}
          {editedBoosters.map((name) => name || 'the usual one').join(', ')}.
        </p>
      )}
      {own && id !== own && booster && (
        <div class="notice toolbar small">
          <p>
            The booster “{booster}” is not in use, because “{recipeTitle(id)}” decides what the packs hold.
          </p>
          <Button size="compact" onClick={() => changeWork(setup.list, { recipe: own })}>
            Use the list's own recipe
          </Button>
        </div>
      )}
    </>
  );
}
