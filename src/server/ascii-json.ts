const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * JSON to keep and join with more. One curly quote would make V8 hold the whole at two bytes a character, and take
 * ten times as long to write it out. The trip through a buffer is what makes the string one-byte.
 */
export function asciiJson(value: object): string {
  return Buffer.from(JSON.stringify(value).replace(/[^ -~]/g, escaped), 'latin1').toString('latin1');
}
