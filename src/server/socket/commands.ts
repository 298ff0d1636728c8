/** The table of socket commands. To add one, give it a schema and a result in `protocol/socket.ts`, and a row here. */

import type { Answer, Results } from '../../protocol/socket.ts';
import { type CommandType, commandSchema, type Fields } from '../../protocol/socket.ts';
import { check, describeFailure, isTooDeep, refusal, tooDeep } from '../base/errors.ts';
import { logFault } from '../base/monitoring.ts';
import { actInBattle, battleLog, beginBattle, concedeBattle } from '../features/battles.ts';
import { chooseDeck, copyDeck, deleteDeck, renameDeck, saveDeck, suggestDeck } from '../features/decks.ts';
import { DRAFT_HANDLERS } from '../features/drafts/commands.ts';
import { openManyPacks, openOnePack } from '../features/packs.ts';
import { RUN_HANDLERS } from '../features/runs/commands.ts';
import type { Player, Services } from '../features/services.ts';
import { buyPack, salvageCards } from '../features/shop.ts';
import { sync } from '../features/state.ts';

type Handler<Type extends CommandType> = (
  services: Services,
  player: Player,
  fields: Fields<Type>,
) => Promise<Results[Type]>;

const HANDLERS: { [Type in CommandType]: Handler<Type> } = {
  ping: async () => ({}),
  sync,
  'deck.save': saveDeck,
  'deck.rename': renameDeck,
  'deck.copy': copyDeck,
  'deck.choose': chooseDeck,
  'deck.delete': deleteDeck,
  'deck.suggest': suggestDeck,
  'battle.start': beginBattle,
  'battle.act': actInBattle,
  'battle.concede': concedeBattle,
  'battle.log': battleLog,
  'pack.open': openOnePack,
  'packs.open': openManyPacks,
  'shop.buy': buyPack,
  'cards.salvage': salvageCards,
  ...RUN_HANDLERS,
  ...DRAFT_HANDLERS,
};

function parse(text: string): { id?: unknown; type?: unknown } | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The one answer to a message. It never throws. With `waitMs`, the player is over the rate limit. */
export async function answer(
  services: Services,
  player: Player,
  text: string,
  waitMs: number,
): Promise<Answer> {
  const isDeep = isTooDeep(text);
  const message = isDeep ? undefined : parse(text);
  const given = message?.id;
  const id = typeof given === 'number' || (typeof given === 'string' && given.length <= 100) ? given : null;
  const type = message?.type as CommandType;
  const started = performance.now();
  try {
    if (waitMs > 0)
      throw refusal('rate-limited', 'That was too fast. Try again in a moment.', { retryAfterMs: waitMs });
    if (isDeep) throw tooDeep();
    if (typeof type !== 'string')
      throw refusal('bad-request', 'A command is a JSON object with an id and a type.');
    if (!Object.hasOwn(HANDLERS, type)) {
      throw refusal(
        'unknown-command',
        `There is no such command. There are: ${Object.keys(HANDLERS).join(', ')}.`,
      );
    }
    const result = await (HANDLERS[type] as Handler<CommandType>)(
      services,
      player,
      check(commandSchema, message),
    );
    services.metrics.commandSeconds.observe({ type }, (performance.now() - started) / 1000);
    return { id, ok: true, ...result };
  } catch (error) {
    logFault(services.log, error, type);
    const failure = describeFailure(error);
    services.metrics.failures.inc({ code: failure.error.code });
    return { id, ok: false, ...failure };
  }
}
