/**
 * `random` takes any legal action, and ends its turn only when nothing else is left. `greedy` takes the one
 * action that looks best. `lookahead` searches the orders of its whole turn, through the monster's reply.
 */
export const BOT_NAMES = ['random', 'greedy', 'lookahead'] as const;
export type BotName = (typeof BOT_NAMES)[number];
