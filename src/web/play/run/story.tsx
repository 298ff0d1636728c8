/** A finished run's story, for its end screen and the history. */
import { counted } from '../../../core/words.ts';
import { deckSize } from '../../../game/deck.ts';
import type { RunGuide, RunSummary } from '../../../game/run/model.ts';
import { classes } from '../../ui/classes.ts';
import { whole } from '../../ui/numbers.ts';
import { CardName, Pip } from '../art/card.tsx';
import { Portrait, RelicLine } from '../art/pictures.tsx';
import { href } from '../state/route.ts';
import { colourOf } from '../state/world.ts';
import { CardTable } from './parts.tsx';
import './story.css';

export const verdictOf = ({ status, abandoned }: RunSummary) =>
  status === 'won' ? 'The run is won' : abandoned ? 'You gave up the run' : 'The run is lost';

export function Colours({ colours }: { colours: string[] }) {
  return (
    <span
      class="cost"
      role="img"
      aria-label={colours.map((id) => colourOf(id).name).join(' and ') || 'No colours'}
    >
      {colours.map((id) => (
        <Pip key={id} colour={id} />
      ))}
    </span>
  );
}

export function Story({ summary, guide }: { summary: RunSummary; guide: RunGuide }) {
  const { chapters, column, deck, reward, archetype } = summary;
  const maxHp = guide.rules.battle.hp;
  const figures = {
    Score: whole(summary.score),
    Stake: summary.stake,
    'Fights won': summary.fightsWon,
    Rounds: summary.rounds,
    'Best round': Math.max(0, ...chapters.map(({ bestRound }) => bestRound)),
  };
  return (
    <div class="story stack">
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <p class="panel">
        {reward.length > 0 ? (
          <>
            It paid <a href={href('packs')}>{counted(reward.length, 'pack')}</a> into your campaign’s
            collection.
          </>
        ) : (
          'A run pays packs into your campaign’s collection for each boss that you beat.'
        )}
      </p>
      {chapters.length > 0 && (
        <ol class="chapters panel" aria-label="The story">
          {chapters.map(({ act, kind, monster, won, hpAfter, text }, at) => (
            <li key={at} class={classes(!won && 'lost')}>
              {act !== chapters[at - 1]?.act && <h2>{guide.acts[act - 1]?.name}</h2>}
              <Portrait art={{ ...monster, boss: kind === 'boss' }} tone={guide.acts[act - 1]?.hex} />
              <p class="small">{text}</p>
              <span class="chapter-hp small">
                {Math.max(0, hpAfter)} HP
                <span class="progress" style={{ '--share': `${(100 * Math.max(0, hpAfter)) / maxHp}%` }} />
              </span>
            </li>
          ))}
        </ol>
      )}
      {column.length + summary.relics.length > 0 && (
        <section class="panel stack">
          <h2>Column and relics</h2>
          <ul class="row">
            {column
              .toSorted((a, b) => a.row - b.row)
              .map(({ row, card }) => (
                <li key={row}>
                  <b>{row}</b> <CardName card={guide.cards[card]!} />
                </li>
              ))}
          </ul>
          {guide.relics
            .filter(({ id }) => summary.relics.includes(id))
            .map((relic) => (
              <RelicLine key={relic.id} relic={relic} note="Relic" />
            ))}
        </section>
      )}
      <details class="panel">
        <summary>
          The last deck: {counted(deckSize(deck), 'card')} <Colours colours={summary.colours} /> {archetype}
        </summary>
        <CardTable counts={deck} guide={guide} label="The last deck" />
      </details>
    </div>
  );
}
