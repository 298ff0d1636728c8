/** A battle of the campaign, and its result. */
import type { Outcome } from '../../../game/view.ts';
import type { Reward, WholeBattle } from '../../../protocol/state.ts';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { PackArt } from '../art/pack-art.tsx';
import { Portrait, RelicLine } from '../art/pictures.tsx';
import { chosenDeck, player } from '../state/player.ts';
import { go, href } from '../state/route.ts';
import { regionOf, relicsOf, stageOf } from '../state/world.ts';
import { BattleScreen } from './battle-screen.tsx';
import { campaign, giveUp, startBattle } from './campaign.ts';
import './result.css';

const OVER_TIME =
  'Block doesn’t stop damage over time. Bend the roll away from the moves that cause it, or bring healing and ways to cleanse it.';

const ADVICE: Partial<Record<Outcome['cause'], string>> = {
  hit: 'Save your Nudges for its heaviest move and Block the rest. A deck of one or two colours can pay for more each turn.',
  deck: 'There is no reshuffle. Bring a bigger deck, draw less, or hit harder.',
  rounds: 'Bring more damage: this monster can outlast a wall.',
  thorns: 'Thorns answer every hit. Use fewer, bigger hits or damage over time.',
  self: 'Some cards cost HP. A card that would end the battle says so.',
  burn: OVER_TIME,
  poison: OVER_TIME,
  bleed: OVER_TIME,
  doom: OVER_TIME,
};

function Rewards({ reward: { pack, relics, unlocked } }: { reward: Reward }) {
  const opened = unlocked.flatMap((id) => stageOf(id)?.name ?? []);
  return (
    <>
      <PackArt pack={pack} />
      <p>
        You won <b>{pack.name}</b>.
      </p>
      {relicsOf(relics).map((relic) => (
        <RelicLine key={relic.id} relic={relic} note="New relic" />
      ))}
      {opened.length > 0 && <p class="muted">Now open: {opened.join(', ')}.</p>}
    </>
  );
}

function Result({ battle, onReview }: { battle: WholeBattle; onReview(): void }) {
  const { status, outcome, reward, setup, stage, round } = battle;
  const won = status === 'won';
  const unopened = player().packs.some(({ id }) => id === reward?.pack.id);
  // The click that ended the battle may have a second half, and these buttons appear under it.
  const once = (run: () => void) => (event: MouseEvent) => isRepeatPress('result', event) || run();
  return (
    <Dialog firm title={won ? 'Victory' : 'Defeat'} onClose={onReview}>
      <div class="result stack">
        {reward ? <Rewards reward={reward} /> : <Portrait art={setup.monster} tone={regionOf(stage).hex} />}
        {!won && (
          <>
            <p>
              <b>{outcome?.text}</b> {setup.monster.name} had {battle.monster.hp} of {battle.monster.maxHp} HP
              left in round {round}.
            </p>
            {outcome && ADVICE[outcome.cause] && <p class="muted">{ADVICE[outcome.cause]}</p>}
          </>
        )}
        <div class="row">
          {won ? (
            <Button
              kind="primary"
              size="large"
              autofocus
              onClick={once(() => go(href('packs', reward?.pack.id), { replace: true }))}
            >
              {unopened ? 'Open the pack' : 'See its cards'}
            </Button>
          ) : (
            <Button kind="primary" size="large" autofocus onClick={once(() => startBattle(stage))}>
              Try again
            </Button>
          )}
        </div>
        <div class="row">
          <Button onClick={once(() => go(won ? href('world') : href('world', stage)))}>World map</Button>
          {won ? (
            <Button onClick={once(() => startBattle(stage))}>Fight again</Button>
          ) : (
            <Button onClick={once(() => go(href('decks', chosenDeck().id)))}>Edit deck</Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}

export function CampaignBattle({ battle }: { battle: WholeBattle }) {
  const { stage, setup, prize } = battle;
  return (
    <BattleScreen
      controller={campaign}
      title={stageOf(stage)?.name ?? setup.monster.name}
      scene={regionOf(stage)}
      exit={{ to: href('world', stage), label: 'World map (the battle waits)' }}
      prizes={[prize.pack, ...relicsOf(prize.relics)].map(({ name }) => name)}
      onGiveUp={giveUp}
      result={(onReview) => <Result battle={battle} onReview={onReview} />}
    />
  );
}
