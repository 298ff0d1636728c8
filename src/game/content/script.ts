/** Reads the written form of effects: `pierce; damage 4 x2; burn 2 if high; when round -> block 1 per 3 discard`. */

import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { quote } from '../../tables/text.ts';
import { CONDITION_IDS, CONDITIONS, COUNT_IDS, COUNTS, MOMENT_IDS } from '../conditions.ts';
import { EFFECTS, type Effect, KEYWORD_IDS, type KeywordId, OPS, type Op, type Trigger } from '../effects.ts';
import { isHarmful, isStatus, STATUSES } from '../statuses.ts';

export interface Script {
  keywords: KeywordId[];
  /** Those before the first `when`. */
  effects: Effect[];
  triggers: Trigger[];
}

export interface ScriptContext {
  owner: 'player' | 'monster';
  colours: readonly string[];
  /** Whether it is a run's content, which may change the dice cards. */
  run?: boolean | undefined;
}

const MAX_AMOUNT = 999;
const MAX_HITS = 20;
const MAX_CLAUSES = 12;

function fault(message: string, cure: string): CardmillError {
  return new CardmillError({ code: 'bad-effect', message, cure });
}

function oneOf<T extends string>(word: string | undefined, known: readonly T[], kind: string): T {
  // The list's own string, not the file's slice of text, which is slower at every comparison.
  const found = known.find((each) => each === word);
  if (found) return found;
  const message = word === undefined ? `a ${kind} is missing` : `there is no ${kind} ${quote(word)}`;
  throw fault(message, suggest(word ?? '', known));
}

function amountOf(word: string | undefined, most: number, clause: string): number {
  const amount = /^\d{1,9}$/.test(word ?? '') ? Number(word) : 0;
  if (amount >= 1 && amount <= most) return amount;
  const found = word === undefined ? '' : `, not ${quote(word)}`;
  throw fault(
    `${quote(clause)} needs a whole number from 1 to ${most}${found}`,
    'Write it like "damage 4 x2"',
  );
}

export function parseScript(text: string, context: ScriptContext): Script {
  const script: Script = { keywords: [], effects: [], triggers: [] };
  const clauses = text
    .toLowerCase()
    .split(/[;\n]/)
    .map((clause) => clause.trim())
    .filter((clause) => clause && clause !== 'nothing');
  if (clauses.length > MAX_CLAUSES) throw fault(`there are more than ${MAX_CLAUSES} effects`, 'Use fewer');
  for (const clause of clauses) {
    const keyword = KEYWORD_IDS.find((id) => id === clause);
    if (keyword) {
      if (!script.keywords.includes(keyword)) script.keywords.push(keyword);
      continue;
    }
    const [, moment, rest = clause] = /^when\s+(\w+)\s*(?:->|→|:)\s*(.+)$/.exec(clause) ?? [];
    if (moment) script.triggers.push({ when: oneOf(moment, MOMENT_IDS, 'moment'), effects: [] });
    else if (/^when\b/.test(clause)) {
      throw fault(`${quote(clause)} is not a whole trigger`, 'Write it like "when round -> block 3"');
    }
    (script.triggers.at(-1) ?? script).effects.push(parseEffect(rest, context));
  }
  return script;
}

function parseEffect(clause: string, { owner, colours, run }: ScriptContext): Effect {
  const words = clause.replace(/(\d)\s*[x×*]\s*(\d)/, '$1 x $2').split(/\s+/);
  const op = oneOf(words.shift(), [...OPS, ...KEYWORD_IDS], 'effect') as Op;
  if (!OPS.includes(op)) throw fault(`the keyword "${op}" stands alone`, 'Put a semicolon after it');
  const { takes, runsOnly } = EFFECTS[op];
  if (runsOnly && !run)
    throw fault(`"${op}" works only in runs`, 'Use something else, or move this under "run:"');
  const bare = takes === 'nothing';
  const effect: Effect = { op, amount: bare ? 1 : amountOf(words.shift(), MAX_AMOUNT, clause) };
  const seen = new Set<string>();
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const isColour = takes === 'colour' && colours.includes(word);
    if (seen.has(isColour ? 'colour' : word)) {
      throw fault(`${quote(clause)} has a second ${isColour ? 'colour' : quote(word)}`, 'Keep one');
    }
    seen.add(isColour ? 'colour' : word);
    if (isColour) effect.colour = word;
    else if (word === 'x' && takes === 'hits') effect.times = amountOf(words.shift(), MAX_HITS, clause);
    else if (word === 'if') effect.if = oneOf(words.shift(), CONDITION_IDS, 'condition');
    else if (word === 'per' && !bare) {
      if (/^\d/.test(words[0] ?? '')) effect.every = amountOf(words.shift(), MAX_AMOUNT, clause);
      effect.per = oneOf(words.shift(), COUNT_IDS, 'count');
    } else if (word === 'on' && isStatus(op)) {
      const onSelf = oneOf(words.shift(), ['self', 'foe'], 'target') === 'self';
      if (onSelf === isHarmful(op)) effect.reversed = true;
    } else {
      throw fault(
        `${quote(word)} has no place in ${quote(clause)}`,
        'Part effects with semicolons. One may end in "if CONDITION" or "per COUNT"; damage also in "x2", ' +
          'a status in "on self" or "on foe", and energy in a colour',
      );
    }
  }
  checkOwner(effect, owner);
  return effect;
}

function checkOwner({ op, reversed, per, if: condition }: Effect, owner: ScriptContext['owner']): void {
  if (isStatus(op) && STATUSES[op].playerOnly) {
    const onSelf = isHarmful(op) === Boolean(reversed);
    const cure = owner === 'player' ? 'Put it "on self"' : 'Put it "on foe"';
    if (onSelf !== (owner === 'player')) throw fault(`${op} does nothing to a monster`, cure);
  }
  if (owner === 'player') return;
  const word =
    (EFFECTS[op].playerOnly && op) ||
    (per && COUNTS[per].playerOnly && per) ||
    (condition && CONDITIONS[condition].playerOnly && condition);
  if (word) throw fault(`"${word}" is for cards and relics, not monsters`, 'Use something else');
}
