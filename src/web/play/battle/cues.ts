import type { BattleEvent, BattleSetup, BattleView } from '../../../game/view.ts';
import { termOf } from '../art/rules-text.tsx';
import { playSound } from '../shell/sound.ts';
import { float, lunge, pulse, strike } from './motion.ts';

const nameOf = (id: string) => termOf(id)?.name ?? id;
const HARD_HIT = 10;

/** Shows an event, and answers how many milliseconds it needs before the next. */
export function cue(event: BattleEvent, { monster }: BattleSetup): number {
  switch (event.type) {
    case 'play':
      playSound('card');
      return 280;
    case 'channel':
    case 'energy':
    case 'grow':
      pulse(`energy-${event.colour}`);
      playSound('chime');
      return 120;
    case 'roll':
    case 'bend':
      playSound('dice');
      return 250;
    case 'move': {
      const kind = monster.moves.find(({ id }) => id === event.move)?.kind;
      if (kind === 'attack' || kind === 'heavy') lunge();
      else pulse('monster');
      pulse('intent');
      return 420;
    }
    case 'trigger':
      pulse(`${event.source}-${event.id}`);
      return 200;
    case 'damage': {
      const cause = termOf(event.cause)?.name;
      if (event.blocked > 0) float(event.target, `${event.blocked} blocked`, 'block');
      if (event.amount > 0) {
        float(event.target, `−${event.amount}${cause ? ` ${cause}` : ''}`, 'harm');
        strike(event.target, event.amount >= HARD_HIT);
      }
      playSound(event.amount > 0 ? 'hit' : 'block');
      return 340;
    }
    case 'heal':
      float(event.target, `+${event.amount} HP`, 'heal');
      playSound('chime');
      return 240;
    case 'block':
      if (event.amount <= 0) return 0;
      float(event.target, `+${event.amount} Block`, 'block');
      playSound('block');
      return 240;
    case 'status':
      if (event.amount <= 0) return 0;
      float(event.target, `+${event.amount} ${nameOf(event.status)}`, 'status');
      return 240;
    case 'negated':
      float(event.target, `${nameOf(event.by)}!`, 'block');
      return 300;
    case 'token':
      if (event.amount <= 0) return 0;
      float('player', `+${event.amount} ${nameOf(event.token)}`, 'status');
      return 160;
    case 'discard':
      pulse('discard');
      if (event.cause === 'mill') float('player', `−${event.cards.length} from your deck`, 'status');
      return 240;
    case 'draw':
    case 'restore':
      pulse('deck');
      playSound('card');
      return 120;
    case 'round':
      return 260;
    case 'phase':
      return 70;
    case 'end':
      playSound(event.winner === 'player' ? 'win' : 'loss');
      return 900;
  }
}

/** The picture part-way through a turn: `view` with one more event shown, on the way to `last`. */
export function advance(view: BattleView, event: BattleEvent, last: BattleView): BattleView {
  switch (event.type) {
    case 'round':
      return { ...view, round: event.round };
    case 'phase':
      return { ...view, phase: event.phase };
    case 'roll':
      return { ...view, intent: last.intent, bends: last.bends, tokens: last.tokens };
    case 'play':
    case 'draw': {
      const { hand, deck, discard, energy, channel, roundsLeft } = last;
      return { ...view, hand, deck, discard, energy, channel, roundsLeft };
    }
    case 'damage':
    case 'heal': {
      const fighter = view[event.target];
      const block = Math.max(0, fighter.block - (event.type === 'damage' ? event.blocked : 0));
      return { ...view, [event.target]: { ...fighter, hp: event.hp, block } };
    }
    case 'block':
      return { ...view, [event.target]: { ...view[event.target], block: event.total } };
    case 'status': {
      const statuses = { ...view[event.target].statuses, [event.status]: event.total };
      return { ...view, [event.target]: { ...view[event.target], statuses } };
    }
    default:
      return view;
  }
}
