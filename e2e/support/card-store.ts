import { expect } from 'vitest';
import { z } from 'zod';
import { OPERATOR_TOKEN } from './server.ts';

/** A client of the card store that holds every exchange to the OpenAPI document which that server serves. */
export async function cardStoreOf(server) {
  const document = await (await fetch(`${server.url}/api/dice/openapi.json`)).json();
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
  /** The ids of the operations that have succeeded. */
  const used = new Set();

  /** Without the Unicode patterns, which zod reads wrongly. */
  const withoutPatterns = (schema) =>
    JSON.parse(JSON.stringify(schema), (key, value) =>
      key === 'pattern' && value.includes('\\p{') ? undefined : value,
    );

  function expectToFit(content, text) {
    const [[type, { schema }]] = Object.entries(content);
    const checker = z.fromJSONSchema(
      withoutPatterns(document.components.schemas[schema.$ref?.split('/').pop()] ?? schema),
    );
    if (!type.endsWith('json')) return;
    for (const part of type.endsWith('ndjson') ? text.split('\n').filter(Boolean) : [text])
      checker.parse(JSON.parse(part));
  }

  /** A body that is text or bytes is sent as it is. */
  async function call(method, path, body = undefined, token = OPERATOR_TOKEN) {
    const url = new URL(`${server.url}/api/dice${path}`);
    const operation = operations.find(
      (each) =>
        each.method === method &&
        new RegExp(`^${each.path.replace(/\{\w+\}/g, '[^/]+')}$`).test(url.pathname),
    );
    const sent = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    // Where the document asks for no token, none is sent.
    const authorization = token && operation.security.length > 0 && { authorization: `Bearer ${token}` };
    const response = await fetch(url, {
      method,
      body: sent,
      headers: { 'content-type': 'application/json', ...authorization },
    });
    const [{ status }, text] = [response, await response.text()];
    const type = response.headers.get('content-type')?.split(';')[0];
    const described = operation.responses[status];
    expect(described, `${operation.operationId} answered ${status}: ${text}`).toBeDefined();
    expect(type).toBe(Object.keys(described.content ?? {})[0]);
    if (described.content) expectToFit(described.content, text);
    if (response.ok) used.add(operation.operationId);
    if (response.ok && sent) expectToFit(operation.requestBody.content, sent);
    return { status, text, body: type === 'application/json' ? JSON.parse(text) : undefined };
  }
  return { call, operations, used };
}
