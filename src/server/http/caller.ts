/** The session cookie. */
import type { FastifyReply, FastifyRequest } from 'fastify';
import { findSession, SESSION_LIFE_MS, signedOut } from '../accounts/sessions.ts';
import type { Caller } from '../accounts/visitor.ts';
import type { Services } from '../services.ts';
import { visitorOf } from './visitor.ts';

/** The longest that browsers keep a cookie. */
const SIGNED_OUT_LIFE_MS = 400 * 86_400_000;

export async function findCaller(services: Services, request: FastifyRequest): Promise<Caller | undefined> {
  const session = await findSession(services.store, request.cookies[services.cookieName]);
  return session && { session, visitor: visitorOf(services, request) };
}

export async function callerOf(services: Services, request: FastifyRequest): Promise<Caller> {
  const caller = await findCaller(services, request);
  if (!caller) throw signedOut();
  return caller;
}

export function setSessionCookie(
  services: Services,
  reply: FastifyReply,
  value: string,
  lifeMs = SESSION_LIFE_MS,
): void {
  const { protocol, hostname, headers } = reply.request;
  const { publicUrl } = services.options;
  const byPublicUrl = hostname === publicUrl?.hostname || headers.origin === publicUrl?.origin;
  const secure = protocol === 'https' || (publicUrl?.protocol === 'https:' && byPublicUrl);
  reply.setCookie(services.cookieName, value, {
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure,
    maxAge: lifeMs / 1000,
  });
}

/** A cookie that opens nothing is left behind, so that no address signs this browser in again. */
export function clearSessionCookie(services: Services, reply: FastifyReply): void {
  setSessionCookie(services, reply, 'signed-out', SIGNED_OUT_LIFE_MS);
}
