import type { BattleSetup, BattleView } from '../../../game/view.ts';
import { isRepeatPress } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { act, offered } from './commands.ts';
import './energy.css';
import { pointedAt } from './hand.tsx';

const KEYS = 'asdfghjk';

const PROMPTS = {
  raise: 'Channel a colour: +1 now and every round',
  surge: 'Channel a colour: +1 this turn',
  used: 'Channelled for this turn',
};

export function Energy({ setup, view }: { setup: BattleSetup; view: BattleView }) {
  const paying = view.hand[pointedAt.value ?? -1]?.pay ?? [];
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
            aria-disabled={!offered(action)}
            onClick={(event) => isRepeatPress('channel', event) || act(action)}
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
