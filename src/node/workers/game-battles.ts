export { simulateBattles as default } from '../../game/bots/simulate.ts';
