/** The two fighters, with their HP, Block and statuses. */
import type { Statuses } from '../../../game/statuses.ts';
import type { BattleSetup, BattleView, Fighter } from '../../../game/view.ts';
import { classes } from '../../ui/classes.ts';
import { Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { cardTones } from '../art/card.tsx';
import { Portrait, RelicMark } from '../art/pictures.tsx';
import { explainCard, termOf, termsIn } from '../art/rules-text.tsx';
import { narrow } from '../state/preferences.ts';
import './fighter.css';
import { MARK_ICONS } from './marks.ts';

const HERO = { icon: 'cowled' };

/** `threat` is the HP that is about to be lost. */
export function Health({ name, fighter, threat = 0 }: { name: string; fighter: Fighter; threat?: number }) {
  const { hp, maxHp, block } = fighter;
  const share = (amount: number) => `${(Math.max(0, amount) / maxHp) * 100}%`;
  return (
    <div class="health">
      {/* biome-ignore lint/a11y/useSemanticElements: a meter element can't hold the figures and the threatened part */}
      <div
        class={classes('health-bar', block > 0 && 'guarded')}
        role="meter"
        aria-label={name}
        aria-valuemin={0}
        aria-valuemax={maxHp}
        aria-valuenow={hp}
      >
        <span class="trail" style={{ width: share(hp) }} />
        <span class="threatened" style={{ width: share(hp) }} />
        <span class="left" style={{ width: share(hp - threat) }} />
        <b>
          {hp} / {maxHp}
        </b>
      </div>
      {block > 0 && (
        <button
          type="button"
          class="shield explained"
          aria-label={`${block} Block`}
          {...tip(...termsIn('Block'))}
        >
          {block}
        </button>
      )}
    </div>
  );
}

export function StatusBadges({ statuses }: { statuses: Statuses }) {
  return (
    <>
      {Object.entries(statuses).map(([id, stacks]) => {
        const term = termOf(id);
        if (!stacks || !term) return null;
        return (
          <button
            key={id}
            type="button"
            class={classes('badge explained', term.good ? 'boon' : 'bane')}
            {...tip(term)}
          >
            <Icon name={term.icon} />
            <span class="badge-name">{term.name}</span> {stacks}
          </button>
        );
      })}
    </>
  );
}

interface Props {
  setup: BattleSetup;
  view: BattleView;
}

export function MonsterPanel({
  setup: { monster },
  view,
  tone,
  threat,
}: Props & { tone: string; threat: number }) {
  const traits = monster.traits.map(({ text }) => text);
  const turnsAt = Math.floor(view.monster.maxHp / 2);
  return (
    <section class={classes('foe', view.monster.hp <= 0 && 'fallen')} aria-label="The monster">
      <div class="foe-figure" data-at="monster">
        <Portrait art={monster} tone={tone} />
      </div>
      <h2>{monster.name}</h2>
      <Health name={`HP of ${monster.name}`} fighter={view.monster} threat={threat} />
      <div class="badges">
        {monster.wounded && !view.board?.turned && (
          <button
            type="button"
            class="badge explained"
            {...tip(
              `At ${turnsAt} HP it turns its card over. “Moves and odds” lists the other side’s moves.`,
            )}
          >
            <Icon name={MARK_ICONS.turn} />
            <span class="badge-name">Turns at</span> {turnsAt}
          </button>
        )}
        {traits.length > 0 && (
          <button
            type="button"
            class="badge explained"
            data-at={`trait-${monster.id}`}
            {...tip(...traits.map((text) => ({ name: 'Trait', text })), ...termsIn(traits.join(' ')))}
          >
            <Icon name="round-star" />
            <span class="badge-name">{traits.length > 1 ? 'Traits' : 'Trait'}</span>{' '}
            {traits.length > 1 && traits.length}
          </button>
        )}
        <StatusBadges statuses={view.monster.statuses} />
      </div>
    </section>
  );
}

/** More relics than this share one badge. */
const MAX_RELIC_BADGES = { narrow: 3, wide: 5 };

function RelicBadges({ relics }: Pick<BattleSetup, 'relics'>) {
  if (relics.length > MAX_RELIC_BADGES[narrow.value ? 'narrow' : 'wide']) {
    return (
      <button
        type="button"
        class="badge relic explained"
        aria-label={`${relics.length} relics`}
        {...tip(...relics)}
      >
        <Icon name="gem-pendant" />
        {relics.length}
      </button>
    );
  }
  return relics.map((relic) => (
    <button
      key={relic.id}
      type="button"
      class="badge relic explained"
      data-at={`relic-${relic.id}`}
      aria-label={`Relic: ${relic.name}`}
      {...tip(...explainCard(relic))}
    >
      <RelicMark relic={relic} />
    </button>
  ));
}

export function PlayerPanel({ setup, view }: Props) {
  const threat =
    view.phase === 'actions' && view.status === 'active' ? view.intent.loss + view.intent.ticks : 0;
  return (
    <section class="hero" aria-label="You">
      <div class="badges">
        <RelicBadges relics={setup.relics} />
        {[...new Set(view.rites)].map((number) => {
          const card = setup.cards[number]!;
          const copies = view.rites.filter((rite) => rite === number).length;
          return (
            <button
              key={number}
              type="button"
              class="badge rite explained"
              style={cardTones(card)}
              data-at={`rite-${number}`}
              aria-label={`Rite in play: ${copies} ${card.name}`}
              {...tip(...explainCard(card))}
            >
              <Icon name={card.icon} />
              {copies > 1 && copies}
            </button>
          );
        })}
        <StatusBadges statuses={view.player.statuses} />
      </div>
      <div class="hero-plate" data-at="player">
        <Portrait art={HERO} tone="#3f7fb5" />
        <Health name="Your HP" fighter={view.player} threat={threat} />
      </div>
    </section>
  );
}
