import type { FastifyRequest } from 'fastify';
import { isOperatorToken } from '../operator/token.ts';
import { refusal } from '../refusal.ts';
import type { Services } from '../services.ts';

/** An `onRequest` hook, so that a stranger's body is never read. */
export function operatorOnly({ store, options }: Services): (request: FastifyRequest) => Promise<void> {
  return async (request) => {
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (token !== undefined) {
      const { wrongTokens } = request.server.limits;
      const right = await isOperatorToken(store, options, token.trim());
      // Past the limit a right token is refused as well, or a guesser could still tell it from the wrong ones.
      await wrongTokens.spend(request);
      if (right) return wrongTokens.refund(request);
    }
    throw refusal('wrong-token', "This needs the operator's token, as `Authorization: Bearer TOKEN`.");
  };
}
