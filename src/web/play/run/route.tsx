/** Choosing the next fight. */
import { useState } from 'preact/hooks';
import { sum } from '../../../core/stats.ts';
import { CHANCES } from '../../../dice/card.ts';
import { deckSize } from '../../../game/deck.ts';
import type { Monster, Move } from '../../../game/model.ts';
import type { RouteChoice } from '../../../game/run/model.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { MonsterCard, MoveList } from '../art/monster-card.tsx';
import { Portrait, RelicLine } from '../art/pictures.tsx';
import { RulesText, termOf } from '../art/rules-text.tsx';
import { StatusBadges } from '../battle/fighter.tsx';
import { narrow } from '../state/preferences.ts';
import { archetypeOf, OddsButton, packOf, RunPackArt } from './pack.tsx';
import { acting, type PhaseProps, Step } from './parts.tsx';
import { DeckEditor, sizeProblem, useEditedDeck } from './rebuild.tsx';
import './route.css';

const KINDS = { fight: undefined, elite: 'Elite', boss: 'Boss' };
const MEDDLING = ['smudge', 'jostle', 'snare'];

/** A dice card in a sentence or two, so that three can be compared at a glance. */
function outlook({ moves }: Pick<Monster, 'moves'>): string {
  const share = (counts: (move: Move) => boolean) =>
    Math.round((100 * sum(moves.filter(counts).map(({ chances }) => chances))) / CHANCES);
  const does = (op: string) => (move: Move) => move.effects.some((effect) => effect.op === op);
  const heavy = share(({ kind }) => kind === 'heavy');
  const meddling = MEDDLING.filter((op) => moves.some(does(op))).map(
    (op) => ` ${termOf(op)!.name} on ${share(does(op))}%.`,
  );
  return `Hits on ${share(does('damage'))}% of rolls${heavy ? `, and heavily on ${heavy}%` : ''}.${meddling.join('')}`;
}

function Fight({ run, guide, choice }: PhaseProps & { choice: RouteChoice }) {
  const { monster, kind, stop } = choice;
  const [showsMoves, setShowsMoves] = useState(false);
  const pack = packOf(choice.pack, guide);
  const relic = guide.relics.find(({ id }) => id === choice.relic);
  const wounded = monster.wounded && { ...monster, ...monster.wounded, traits: [] };
  const rows = run.column.map(({ row, weight, card }) => ({
    row,
    weight,
    card: card ? guide.cards[card] : undefined,
  }));
  return (
    <>
      <div class="route-foe">
        <Portrait art={monster} tone={guide.acts[run.act - 1]!.hex} />
        <div class="stack">
          <h2>{monster.name}</h2>
          <div class="badges">
            {KINDS[kind] && <span class="chip danger">{KINDS[kind]}</span>}
            <span class="chip">{monster.hp} HP</span>
            {stop && (
              <span class="chip good">
                <Icon name="campfire" /> Then a stop
              </span>
            )}
            <StatusBadges statuses={monster.statuses} />
          </div>
        </div>
        <Button size="compact" aria-label={`Moves of ${monster.name}`} onClick={() => setShowsMoves(true)}>
          Moves
        </Button>
      </div>
      <div class="route-sides">
        {(wounded ? [monster, wounded] : [monster]).map((side, at) => (
          <div key={at}>
            <p class="small">
              {wounded && <b>{at === 0 ? 'At first. ' : 'From half HP. '}</b>}
              <RulesText text={outlook(side)} explain />
            </p>
            <MonsterCard monster={side} rows={rows} />
          </div>
        ))}
      </div>
      <div class="stack small route-notes">
        {monster.traits.map(({ text }, at) => (
          <p key={at}>
            <RulesText text={text} explain />
          </p>
        ))}
        {relic && <RelicLine relic={relic} note="Guards a relic" />}
      </div>
      {pack ? (
        <div class="route-pack">
          <RunPackArt pack={pack} guide={guide} />
          <p class="grow small">
            <b>Pays {pack.name}.</b> {archetypeOf({ pack, guide })?.blurb ?? pack.description}
          </p>
          <OddsButton size="compact" pack={pack} guide={guide} />
        </div>
      ) : (
        <b class="route-pack">Beat it to win the run.</b>
      )}
      {showsMoves && (
        <Dialog title={monster.name} onClose={() => setShowsMoves(false)}>
          <p>{monster.blurb}</p>
          <MoveList monster={monster} />
          <p class="muted small">{monster.temper}</p>
          {wounded && (
            <>
              <h3>At half HP it turns its card over</h3>
              <MoveList monster={wounded} />
            </>
          )}
        </Dialog>
      )}
    </>
  );
}

export function Route({ run, guide }: PhaseProps) {
  const choices = run.route!;
  const [viewed, setViewed] = useState(0);
  const [deck, setDeck] = useEditedDeck(run);
  const [editing, setEditing] = useState(false);
  const problem = deck && sizeProblem(deck, guide);
  const fightButton = (choice: number) => (
    <Button
      kind="primary"
      disabled={!!problem}
      onClick={acting(run, { type: 'fight', choice, ...(deck && { deck }) })}
    >
      <Icon name="crossed-swords" /> Fight {choices[choice]!.monster.name}
    </Button>
  );
  const { name, blurb } = guide.acts[run.act - 1]!;
  return (
    <Step
      title={choices.length > 1 ? 'Choose your next fight' : `The end of ${name}`}
      text={run.fight === 1 && `${name}. ${narrow.value ? '' : blurb} ${run.boss.name} waits at the end.`}
      footer={
        <>
          {problem && <p class="grow small bad">{problem}</p>}
          <Button onClick={() => setEditing(true)}>Edit deck ({deckSize(deck ?? run.deck)})</Button>
          {narrow.value && fightButton(viewed)}
        </>
      }
    >
      {narrow.value && choices.length > 1 && (
        <div class="route-tabs">
          {choices.map(({ monster, kind, stop, pack }, at) => (
            <Button key={at} aria-pressed={at === viewed} onClick={() => setViewed(at)}>
              <span>{monster.name}</span>
              <small>
                {[KINDS[kind], packOf(pack, guide)?.name, stop && 'stop'].filter(Boolean).join(' · ')}
              </small>
            </Button>
          ))}
        </div>
      )}
      <ul class="route">
        {choices.map(
          (choice, at) =>
            (!narrow.value || at === viewed) && (
              <li key={at} class={classes('panel paper', choice.kind, choice.monster.wounded && 'two-sided')}>
                <Fight run={run} guide={guide} choice={choice} />
                {!narrow.value && fightButton(at)}
              </li>
            ),
        )}
      </ul>
      {editing && (
        <DeckEditor
          run={run}
          guide={guide}
          deck={deck ?? run.deck}
          onChange={setDeck}
          onClose={() => setEditing(false)}
        />
      )}
    </Step>
  );
}
