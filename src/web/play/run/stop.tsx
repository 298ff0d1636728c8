/** A stop between fights, where the player rests, moves an etching or trades. */
import { useState } from 'preact/hooks';
import type { CardNumber } from '../../../game/model.ts';
import type { RunAction } from '../../../game/run/model.ts';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { sortedBy } from '../../ui/sort.ts';
import { Tabs } from '../../ui/tabs.tsx';
import { Column } from './column.tsx';
import { acting, inDeckOrder, type PhaseProps, PickableCard, Step } from './parts.tsx';
import './stop.css';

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
  const hasSpare = (card: CardNumber) => run.pool[card]! > (run.deck[card] ?? 0);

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
      text={`There is time for one thing.${run.hp === run.maxHp ? ' You are unhurt, and need no rest.' : ''}`}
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
                Rest, and go from {run.hp} to {run.hp + rest} of your {run.maxHp} HP.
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
                {take && <p>Choose a rare to give one copy of. Those that your deck can spare come first.</p>}
                <ul class="run-cards many" aria-label="Your cards">
                  {sortedBy(inDeckOrder(givable, guide), ({ number }) => Number(!hasSpare(number))).map(
                    (card) => (
                      <li key={card.number}>
                        <PickableCard
                          card={card}
                          chosen={card.number === give}
                          tag={`${run.deck[card.number] ?? 0} of ${run.pool[card.number]} in deck`}
                          onPick={() => setTrade({ give: card.number, take })}
                        />
                      </li>
                    ),
                  )}
                </ul>
              </>
            )}
          </Tabs>
        </div>
      )}
    </Step>
  );
}
