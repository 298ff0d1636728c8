/** The pack lab: reads the list, plans its packs in a worker, and gives the result to each tab. */
import { PicturesSwitch } from '../../cards/pictures.tsx';
import { ReadingSummary, RecipeNotices } from './notices.tsx';
import './packs.css';
import type { ComponentType } from 'preact';
import { Button } from '../../ui/button.tsx';
import { Empty, Outdated } from '../../ui/layout.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { href, Link, type PageTab, PageTabs } from '../common/route.tsx';
import { Problems, Status, Warnings } from '../common/status.tsx';
import { run } from '../work/run.ts';
import { cached, useResult } from '../work/use-task.ts';
import { CardDetail } from './card-detail.tsx';
import { type Lab, movedCards } from './lab.ts';
import { ListBar } from './list-bar.tsx';
import { readList } from './load.ts';
import { OpenTab } from './open-tab.tsx';
import { type ListFiles, recipeTitle } from './setup.ts';
import { changeWork, listFile, setupOf } from './state.ts';

const TYPING_MS = 80;

/** A tab that has nothing to show until the recipe and the list fit each other. */
function withPlan(View: ComponentType<Lab>) {
  return (lab: Lab) => (lab.prepared.outline ? <View {...lab} /> : <NoPlan {...lab} />);
}

function NoPlan({ setup, prepared }: Lab) {
  return (
    <Empty
      icon="cardboard-box"
      title="No packs yet"
      text="The list and the recipe have to fit each other first."
    >
      <Problems problems={prepared.problems}>
        <div class="row">
          <Link to={href('packs', 'recipe')}>See the recipe</Link>
          {movedCards(prepared) > 0 && <Link to={href('packs', 'belts')}>See the belts</Link>}
          {prepared.alternatives.map((recipe) => (
            <Button key={recipe} size="compact" onClick={() => changeWork(setup.list, { recipe })}>
              Use “{recipeTitle(recipe)}”
            </Button>
          ))}
        </div>
      </Problems>
    </Empty>
  );
}

const BeltsTab = lazy(async () => (await import('./belts-tab.tsx')).BeltsTab);
const PlannedBeltsTab = withPlan(BeltsTab);

const TABS: PageTab<Lab>[] = [
  { id: 'open', label: 'Open', View: withPlan(OpenTab) },
  {
    id: 'odds',
    label: 'Odds',
    View: withPlan(lazy(async () => (await import('./odds-tab.tsx')).OddsTab)),
  },
  {
    id: 'belts',
    label: 'Belts',
    View: (lab) => (lab.prepared.boards.length > 0 ? <BeltsTab {...lab} /> : <PlannedBeltsTab {...lab} />),
  },
  { id: 'recipe', label: 'Recipe', View: lazy(async () => (await import('./recipe-tab.tsx')).RecipeTab) },
  {
    id: 'audit',
    label: 'Audit',
    View: withPlan(lazy(async () => (await import('./audit-tab.tsx')).AuditTab)),
  },
  {
    id: 'deck',
    label: 'Deck',
    View: withPlan(lazy(async () => (await import('./deck-tab.tsx')).DeckTab)),
  },
];

export function PackLab() {
  return listFile.value ? <OpenLab source={listFile.value} /> : null;
}

function OpenLab({ source }: { source: ListFiles }) {
  const setup = setupOf(source);
  const key = JSON.stringify(setup);
  const task = useResult(
    key,
    (control) =>
      cached('lab', key, async (): Promise<Lab> => {
        const list = await readList(setup.list, control);
        return { list, setup, prepared: await run('packs.prepare', setup, control) };
      }),
    TYPING_MS,
  );
  const lab = task.latest?.setup.list.key === source.key ? task.latest : undefined;
  return (
    <>
      <ListBar source={source} lab={lab} />
      <Status task={task} doing="Reading the list and recipe" />
      {lab && (
        <>
          <ReadingSummary summary={lab.list.summary} />
          <PicturesSwitch cards={lab.list.cards} />
          <RecipeNotices {...lab} />
          <Warnings warnings={lab.prepared.warnings} />
          <Outdated when={!task.value}>
            <PageTabs key={source.key} page="packs" label="Pack lab" tabs={TABS} given={lab} />
            <CardDetail {...lab} />
          </Outdated>
        </>
      )}
    </>
  );
}
