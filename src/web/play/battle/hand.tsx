/** The player’s hand, and the energy that pays for it. */
import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { HandCard } from '../../../game/view.ts';
import { isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { Card } from '../art/card.tsx';
import { turnsCard } from '../art/monster-card.tsx';
import { explainCard, termsIn } from '../art/rules-text.tsx';
import { narrow } from '../state/preferences.ts';
import { colourOf } from '../state/world.ts';
import { throwCard } from './animation.ts';
import type { BattleProps } from './controller.ts';
import './hand.css';

/** The place in the hand that is pointed at, so that the pools it would drain can show it. */
export const hoveredCard = signal<number | null>(null);

/** A tap leaves the focus behind too, on a control that nobody is looking at. */
export const isKeyboardFocus = ({ target }: Event) => (target as Element).matches(':focus-visible');

/** Of the colours whose channelling would pay for a card: its own, or else the one generated most. */
function bestChannel({ card, channel = [] }: HandCard, { setup, view }: BattleProps): string | undefined {
  const worth = (colour: string) =>
    (setup.cards[card]!.colours.includes(colour) ? 100 : 0) +
    (view.energy.find((pool) => pool.colour === colour)?.generation ?? 0);
  return channel.toSorted((a, b) => worth(b) - worth(a))[0];
}

function HeldCard({ held, at, ...props }: BattleProps & { held: HandCard; at: number }) {
  const { controller } = props;
  const face = useRef<HTMLSpanElement>(null);
  const card = props.setup.cards[held.card]!;
  const play = { type: 'play', card: held.card } as const;
  const colour = held.why ? bestChannel(held, props) : undefined;
  const first = colour ? ({ type: 'channel', colour } as const) : play;

  async function onClick(event: MouseEvent) {
    // Keys don't bounce, and quick players press the same one for card after card.
    if (
      !controller.legalAction(first) ||
      controller.awaitingAnswer.value ||
      (event.detail > 0 && isRepeatPress(`card-${at}`, event))
    )
      return;
    if (first !== play && !(await controller.act(first))) return;
    throwCard(face.current, card.type === 'attack' || card.type === 'hex' ? 'monster' : 'player');
    await controller.act(play);
  }

  const turning = held.intent && turnsCard(props.setup.monster, props.view, held.intent) && 'Turns its card!';
  const verdict = held.ends ? (held.ends === 'won' ? 'Finishing blow!' : 'This would lose!') : turning;
  const note = colour
    ? `Channel ${colourOf(colour).name}${narrow.value ? '' : ' & play'}`
    : (held.why ?? (verdict || (held.primed && 'Bonus is on')));
  const state = colour ? 'near' : held.why ? 'barred' : 'ready';
  const point = (place: number | null) => () => {
    hoveredCard.value = place;
  };
  return (
    <button
      type="button"
      class={classes('held', state, state === 'barred' && 'explained', (verdict || held.primed) && 'primed')}
      data-key={at < 9 ? at + 1 : undefined}
      aria-disabled={!controller.legalAction(first)}
      onClick={onClick}
      onPointerEnter={point(at)}
      onPointerLeave={point(null)}
      onFocus={(event) => isKeyboardFocus(event) && point(at)()}
      onBlur={point(null)}
      {...tip(
        ...(narrow.value ? explainCard(card) : termsIn(card.text)),
        ...(held.why ? [held.why] : []),
        ...(held.intent
          ? [{ name: `Then, on ${held.intent.dice[0] + held.intent.dice[1]}`, text: held.intent.text }]
          : []),
      )}
    >
      <span ref={face} class="held-face">
        <Card card={card} live={held} />
      </span>
      {note && props.view.status === 'active' && <span class="held-note">{note}</span>}
    </button>
  );
}

export function Hand(props: BattleProps) {
  const { hand } = props.view;
  const list = useRef<HTMLUListElement>(null);
  const focused = [...(list.current?.children ?? [])].findIndex((item) =>
    item.contains(document.activeElement),
  );
  // A played card takes the keyboard's focus with it; hand it on.
  useLayoutEffect(() => {
    if (focused < 0 || document.activeElement !== document.body) return;
    const cards = list.current!.querySelectorAll('button');
    (cards[Math.min(focused, cards.length - 1)] ?? document.querySelector<HTMLElement>('.end-turn'))?.focus();
  });
  return (
    <ul
      ref={list}
      class={classes('hand', hand.length > 6 && 'crowded')}
      style={{ '--cards': Math.max(1, hand.length) }}
      aria-label="Your hand"
    >
      {hand.map((held, at) => {
        const copy = hand.slice(0, at).filter(({ card }) => card === held.card).length;
        return (
          <li key={`${held.card}-${copy}`} style={{ '--fan': at - (hand.length - 1) / 2 }}>
            <HeldCard held={held} at={at} {...props} />
          </li>
        );
      })}
    </ul>
  );
}

const KEYS = 'asdfghjk';

const PROMPTS = {
  raise: 'Channel a colour: +1 now and every round',
  surge: 'Channel a colour: +1 this turn',
  used: 'Channelled for this turn',
};

export function Energy({ setup, view, controller }: BattleProps) {
  const paying = view.hand[hoveredCard.value ?? -1]?.pay ?? [];
  const generated = view.energy.reduce((sum, { generation }) => sum + generation, 0);
  return (
    <section class={classes('energy', view.channel !== 'used' && 'open')} aria-label="Energy">
      <p>
        {PROMPTS[view.channel]} <span class="muted">· you generate {generated}</span>
      </p>
      {view.energy.map(({ colour, pool, generation }, at) => {
        const { name, hex, icon } = setup.colours[at]!;
        const action = { type: 'channel', colour } as const;
        const spent = paying.filter((paid) => paid === colour).length;
        const frees = view.hand.filter(({ channel }) => channel?.includes(colour));
        const freed = [...new Set(frees.map(({ card }) => setup.cards[card]!.name))].join(', ');
        const text = `${pool} to spend, and ${generation} more each round.${freed && ` Channelling it pays for ${freed}.`}`;
        return (
          <button
            key={colour}
            type="button"
            class={classes('pool', pool > 0 && 'filled')}
            style={{ '--tone': hex }}
            data-at={`energy-${colour}`}
            data-key={KEYS[at]}
            aria-label={`Channel ${name}`}
            aria-disabled={!controller.legalAction(action)}
            onClick={(event) => isRepeatPress('channel', event) || controller.act(action)}
            {...tip({ name, text })}
          >
            <span class="pool-orb">
              <Icon name={icon} />
              {pool}
            </span>
            <span class="pool-name">
              {name} {generation > 0 && <b>+{generation}</b>}
            </span>
            {spent > 0 && <span class="pool-spent">−{spent}</span>}
          </button>
        );
      })}
    </section>
  );
}
