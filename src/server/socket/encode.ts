import type { Answer } from '../../protocol/socket.ts';
import { setupJson } from '../play/setup-json.ts';
import { jsonBytes } from './json-bytes.ts';

/** An answer as UTF-8 JSON. */
export function encode(reply: Answer): Buffer {
  if (!('battle' in reply)) return Buffer.from(JSON.stringify(reply));
  if (!('resumed' in reply)) return jsonBytes(reply);
  const {
    battle: { setup, ...battle },
    ...rest
  } = reply;
  // The battle comes last, so its setup goes in before the two closing braces.
  return Buffer.from(`${JSON.stringify({ ...rest, battle }).slice(0, -2)},"setup":${setupJson(setup)}}}`);
}
