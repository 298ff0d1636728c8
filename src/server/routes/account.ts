/** The routes that sign in and out, and those under `/api/account`. */

import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import {
  deleteAccountSchema,
  keySchema,
  rememberAddressSchema,
  type SessionAnswer,
  signInSchema,
} from '../../protocol/account.ts';
import { check } from '../base/errors.ts';
import { logFault } from '../base/monitoring.ts';
import {
  createAccount,
  deleteAccount,
  describeAccount,
  forgetAddresses,
  isCurrentKey,
  markKeySaved,
  rememberAddress,
  replaceKey,
  type SignedIn,
  signInByAddress,
  signInByKey,
  signOut,
} from '../features/accounts.ts';
import { forgetDeletedPeople } from '../features/drafts/hosting.ts';
import { exportAccount } from '../features/export.ts';
import type { Services } from '../features/services.ts';
import { callerOf, clearSessionCookie, clientOf, findCaller, setSessionCookie } from '../http/callers.ts';
import { JSON_TYPE, jsonInPieces } from '../http/replies.ts';
import type { Caller, ClientAddress } from '../sessions/sessions.ts';

export function addAccountRoutes(app: FastifyInstance, services: Services): void {
  const { store, hub, cookieName } = services;
  const describe = async (caller: Caller): Promise<SessionAnswer> => ({
    account: await describeAccount(store.db, caller),
  });

  /** Sending the cookie again keeps the browser's copy alive as long as the server's. */
  function resume(reply: FastifyReply, caller: Caller): Promise<SessionAnswer> {
    setSessionCookie(services, reply, reply.request.cookies[cookieName]!);
    return describe(caller);
  }

  async function signIn(
    request: FastifyRequest,
    client: ClientAddress,
    privkey?: string,
    fresh?: boolean,
  ): Promise<SignedIn> {
    const { signIns, newAccounts } = app.limits;
    // A dead cookie means that this browser signed out or was shut out, which its address must not undo.
    const mayBeKnown = privkey !== undefined || !(fresh || request.cookies[cookieName]);
    if (mayBeKnown) await signIns.spend(request);
    if (privkey !== undefined) return signInByKey(services, privkey);
    const known = mayBeKnown && (await signInByAddress(services, client));
    if (known) return known;
    // Newcomers have a limit of their own, so that a crowd of them can't shut out a member.
    signIns.refund(request);
    await newAccounts.spend(request);
    return createAccount(services, client);
  }

  app.get('/api/session', async (request, reply) => resume(reply, await callerOf(services, request)));

  app.post('/api/session', async (request, reply): Promise<SessionAnswer> => {
    const { privkey: given, fresh } = check(signInSchema, request.body ?? {});
    const current = given === undefined && !fresh && (await findCaller(services, request));
    if (current) return resume(reply, current);

    const client = clientOf(services, request);
    const { session, cookie, privkey } = await signIn(request, client, given, fresh);
    services.metrics.signIns.inc({ via: session.via });
    const { account } = await describe({ session, client });
    setSessionCookie(services, reply, cookie);
    if (privkey) return { account, privkey };
    return { account, offerAddress: account.may.rememberAddress && !account.addressRemembered };
  });

  app.delete('/api/session', async (request, reply) => {
    const caller = await findCaller(services, request);
    if (caller) await signOut(services, caller);
    clearSessionCookie(services, reply);
    return {};
  });

  const change =
    (act: (caller: Caller, body: unknown) => Promise<unknown>) => async (request: FastifyRequest) => {
      const caller = await callerOf(services, request);
      await act(caller, request.body);
      hub.stateChanged(caller.session.account);
      return describe(caller);
    };
  app.post(
    '/api/account/key-saved',
    change((caller, body) => markKeySaved(services, caller, check(keySchema.partial(), body ?? {}).privkey)),
  );
  app.delete(
    '/api/account/address',
    change((caller) => forgetAddresses(services, caller)),
  );
  app.put(
    '/api/account/address',
    change((caller, body) => {
      check(rememberAddressSchema, body);
      return rememberAddress(services, caller);
    }),
  );

  app.post('/api/account/key-check', async (request) => {
    const { account } = (await callerOf(services, request)).session;
    return { current: await isCurrentKey(store.db, account, check(keySchema, request.body).privkey) };
  });

  app.post('/api/account/key', async (request): Promise<SessionAnswer> => {
    const caller = await callerOf(services, request);
    const privkey = await replaceKey(services, caller);
    hub.stateChanged(caller.session.account);
    return { ...(await describe(caller)), privkey };
  });

  app.get('/api/account/export', async (request, reply) => {
    const caller = await callerOf(services, request);
    await app.limits.largeRequests.spend(request);
    const pieces = jsonInPieces(await exportAccount(services, caller));
    reply.header('content-disposition', 'attachment; filename="cardmill-account.json"');
    return reply.type(JSON_TYPE).send(Readable.from(pieces, { objectMode: false }));
  });

  app.delete('/api/account', async (request, reply) => {
    const caller = await callerOf(services, request);
    await deleteAccount(services, caller, check(deleteAccountSchema, request.body).account);
    // The account is gone whatever happens here, and the next sweep does what is left undone.
    await forgetDeletedPeople(services).catch((error) => logFault(services.log, error, 'drafts'));
    clearSessionCookie(services, reply);
    return {};
  });
}
