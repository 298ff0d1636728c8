import { CardmillError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';

const ODD_VALUES = [
  ...[0, 1, 2, 3, 7, 13, 100, 1000, -1, 0.5, 1e-9, 1e-320, 1e9, 1e15, 1e300],
  ...['', ' ', '0', '1/0', '1 in 1', '__proto__', 'constructor', 'neutral', '=1+1'],
  ...[true, false, null, [], {}, [[]], [null]],
];
const ODD_TEXTS = [
  '',
  '\n',
  ',',
  '"',
  ':',
  '-',
  '[',
  '{',
  '}',
  '#',
  '&a ',
  '*a',
  '\0',
  '0',
  '.',
  '1e999',
  '999999999',
];

function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** A copy with a few parts removed, made odd, or taken from elsewhere in it. Most changes keep the type. */
function mutatedValue(original, random) {
  const value = structuredClone(original);
  for (let left = 1 + random.below(3); left > 0; left--) {
    const places = placesIn(value);
    if (places.length === 0) break;
    const [parent, key] = random.pick(places);
    const choices = random.below(2) ? ODD_VALUES : places.map(([holder, at]) => holder[at]);
    const alike = choices.filter((choice) => typeof choice === typeof parent[key]);
    if (random.below(6)) parent[key] = structuredClone(random.pick(random.below(8) ? alike : choices));
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
  }
  return value;
}

export const mutatedJson = (original, random) => JSON.stringify(mutatedValue(original, random));

export function mutatedText(original, random) {
  let text = original;
  for (let left = 1 + random.below(3); left > 0; left--) {
    const [at, from] = [random.below(text.length + 1), random.below(text.length + 1)];
    const insert = random.below(3) ? random.pick(ODD_TEXTS) : text.slice(from, from + random.below(40));
    text = text.slice(0, at) + insert + text.slice(at + random.below(4));
  }
  return text;
}

/**
 * Feeds seeded inputs to a reader, which may only return or raise the project's own error. Both must happen,
 * or the inputs prove little. FUZZ=50 runs 50 times as many.
 */
export async function fuzz(runs, make, read) {
  const outcomes = new Set();
  for (let run = 0; run < runs * Number(process.env.FUZZ ?? 1); run++) {
    const input = make(Random.fromSeed('fuzz', run));
    try {
      await read(input);
      outcomes.add('read');
    } catch (cause) {
      if (!(cause instanceof CardmillError)) throw new Error(`Run ${run} crashed on ${input}`, { cause });
      outcomes.add('refused');
    }
  }
  return [...outcomes].sort();
}
