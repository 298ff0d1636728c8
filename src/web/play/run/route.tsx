/** The way through an act: choosing the next fight, and the stops between fights. */
import { useState } from 'preact/hooks';
import { deckSize } from '../../../game/deck.ts';
import type { CardNumber } from '../../../game/model.ts';
import type { RouteChoice, RunAction } from '../../../game/run/model.ts';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { MonsterCard, MoveList } from '../art/monster-card.tsx';
import { Portrait, RelicLine } from '../art/pictures.tsx';
import { RulesText } from '../art/rules-text.tsx';
import { StatusBadges } from '../battle/fighter.tsx';
import { narrow } from '../state/preferences.ts';
import {
  acting,
  Column,
  inDeckOrder,
  PackOdds,
  type PhaseProps,
  PickableCard,
  packOf,
  RunPackArt,
  Step,
} from './parts.tsx';
import { DeckEditor, sizeProblem, useEditedDeck } from './rebuild.tsx';

const KINDS = { fight: undefined, elite: 'Elite', boss: 'Boss' };

function Fight({ run, guide, choice }: PhaseProps & { choice: RouteChoice }) {
  const { monster, kind, stop } = choice;
  const [sheet, setSheet] = useState<'moves' | 'odds'>();
  const pack = packOf(choice.pack, guide);
  const relic = guide.relics.find(({ id }) => id === choice.relic);
  const rows = run.column.map(({ row, weight, card }) => ({
    row,
    weight,
    card: card ? guide.cards[card] : undefined,
  }));
  const close = () => setSheet(undefined);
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
      </div>
      <MonsterCard monster={monster} rows={rows} />
      <div class="stack small route-notes">
        {monster.traits.map(({ text }) => (
          <p key={text}>
            <RulesText text={text} explain />
          </p>
        ))}
        {monster.wounded && <p>At half HP it turns its card over.</p>}
        {relic && <RelicLine relic={relic} note="Guards a relic" />}
      </div>
      <div class="route-pack">
        {pack && <RunPackArt pack={pack} guide={guide} />}
        <p class="grow small">
          {pack ? (
            <>
              Pays <b>{pack.name}</b>
            </>
          ) : (
            'Beat it to win the run.'
          )}
        </p>
        <Button size="compact" aria-label={`Moves of ${monster.name}`} onClick={() => setSheet('moves')}>
          Moves
        </Button>
        {pack && (
          <Button size="compact" aria-label={`Odds of ${pack.name}`} onClick={() => setSheet('odds')}>
            Odds
          </Button>
        )}
      </div>
      {sheet === 'odds' && pack && <PackOdds pack={pack} guide={guide} onClose={close} />}
      {sheet === 'moves' && (
        <Dialog title={monster.name} onClose={close}>
          <p>{monster.blurb}</p>
          <MoveList monster={monster} />
          <p class="muted small">{monster.temper}</p>
          {monster.wounded && (
            <>
              <h3>At half HP it turns its card over</h3>
              <MonsterCard monster={{ ...monster, ...monster.wounded }} />
              <MoveList monster={{ ...monster, ...monster.wounded, traits: [] }} />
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
      text={run.fight === 1 && `${name}. ${blurb} ${run.boss.name} waits at the end.`}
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
              <span>
                <Icon name={monster.icon} /> {monster.name}
              </span>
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
              <li key={at} class={classes('panel paper', choice.kind)}>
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

const STOP_TABS = [
  { id: 'rest', label: 'Rest' },
  { id: 'move', label: 'Move an etching' },
  { id: 'trade', label: 'Trade' },
] as const;

type Of<Type> = Extract<RunAction, { type: Type }>;

export function Stop({ run, guide }: PhaseProps) {
  const { rest, offers, copies } = run.stop!;
  const legal = <Type extends RunAction['type']>(type: Type) =>
    run.legal.filter((action): action is Of<Type> => action.type === type);
  const tabs = STOP_TABS.filter(({ id }) => legal(id).length > 0);
  const [tab, setTab] = useState(tabs[0]?.id);
  const [{ from, to }, setMove] = useState<{ from?: number; to?: number }>({});
  const [{ give, take }, setTrade] = useState<{ give?: CardNumber; take?: CardNumber }>({});
  const cardOn = (row: number) => run.column.find((each) => each.row === row)!.card;
  const nameOf = (card: CardNumber | null) => guide.cards[card!]!.name;

  const targets = legal('move').flatMap((move) => (move.from === from ? move.to : []));
  const movable = legal('move').map((move) => move.from);
  const pickRow = (row: number) =>
    setMove(row === from ? {} : targets.includes(row) ? { from, to: row } : { from: row });
  const givable = [...new Set(legal('trade').flatMap((trade) => (trade.take === take ? trade.give : [])))];

  const actions = {
    rest: legal('rest')[0],
    move: legal('move').find((move) => move.from === from && move.to === to),
    trade: legal('trade').find((trade) => trade.give === give && trade.take === take),
  };
  const action = tab && actions[tab];
  const labels = {
    rest: `Rest and heal ${rest}`,
    move: from && to ? `Move ${nameOf(cardOn(from))} to ${to}` : 'Move',
    trade: give && take ? `Give ${nameOf(give)} for ${nameOf(take)}` : 'Trade',
  };
  return (
    <Step
      title="A stop on the way"
      text="There is time for one thing."
      footer={
        <>
          <Button kind="quiet" onClick={acting(run, { type: 'skip' })}>
            Walk on
          </Button>
          {tab && (
            <Button kind="primary" disabled={!action} onClick={action && acting(run, action)}>
              {labels[tab]}
            </Button>
          )}
        </>
      }
    >
      {tab && (
        <div class="panel stack stop">
          <Tabs<typeof tab> label="At this stop" tabs={tabs} selected={tab} onSelect={setTab}>
            {tab === 'rest' && (
              <p class="rest">
                <Icon name="campfire" />
                {rest > 0
                  ? `Rest, and go from ${run.hp} to ${run.hp + rest} of your ${run.maxHp} HP.`
                  : 'You are unhurt, so a rest would heal nothing.'}
              </p>
            )}
            {tab === 'move' && (
              <>
                <p role="status">
                  {from
                    ? `Choose a row for ${nameOf(cardOn(from))}. It changes places with any card that is there.`
                    : 'Choose an etching to move. A moved card may cost 1 more than its new row takes.'}
                </p>
                <Column
                  run={run}
                  guide={guide}
                  open={from ? [from, ...targets] : movable}
                  chosen={[from, to]}
                  preview={from && to ? { [from]: cardOn(to), [to]: cardOn(from) } : {}}
                  onPick={pickRow}
                />
              </>
            )}
            {tab === 'trade' && (
              <>
                <p>Choose a rare to take. You get {copies} copies.</p>
                <ul class="run-cards many" aria-label="On offer">
                  {offers.map((number) => (
                    <li key={number}>
                      <PickableCard
                        card={guide.cards[number]!}
                        chosen={number === take}
                        onPick={() => setTrade({ give, take: number })}
                      />
                    </li>
                  ))}
                </ul>
                {take && <p>Choose a rare to give one copy of.</p>}
                <ul class="run-cards many" aria-label="Your cards">
                  {inDeckOrder(givable, guide).map((card) => (
                    <li key={card.number}>
                      <PickableCard
                        card={card}
                        chosen={card.number === give}
                        tag={`${run.deck[card.number] ?? 0} of ${run.pool[card.number]} in deck`}
                        onPick={() => setTrade({ give: card.number, take })}
                      />
                    </li>
                  ))}
                </ul>
              </>
            )}
          </Tabs>
        </div>
      )}
    </Step>
  );
}
