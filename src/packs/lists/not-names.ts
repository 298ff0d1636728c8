/** Recognises lines that can't be the names of cards, such as prose, settings and code. */
import { quote } from '../../tables/text.ts';
import { EXPORT_CURE, type Kind, notAList } from './not-lists.ts';

/** What a line is, where it can't be a card's name. */
const OTHER_LINES: Kind[] = [
  [
    /^(?:https?:\/\/|www\.)\S+$|\shttps?:\/\//i,
    'a web address',
    "Open the list on that site, and use the site's export as CSV or plain text",
  ],
  [/^<[/!?a-z].*>|<\/\w+>/i, 'markup'],
  [/^[\w.-]+\s*=|^(?:- )?[a-z_][\w-]*:(?:\s|$)|^"[\w -]+"\s*:/, 'a setting'],
  [/[;{]$|^[\])}]+,?$|\w\(.*\)|=>|^(?:import|export|def|const|echo) /, 'program code'],
  [/^\[?\d{4}-\d\d-\d\d|^\[?\d\d:\d\d:\d\d/, 'a log'],
  [/^\S+\.(?:png|jpe?g|webp|gif|pdf|txt|csv|json|xlsx?|[jt]s)$|^(?:[a-z]:\\|\.{0,2}\/)\w/i, 'a file name'],
  [/^\S+@\S+\.\w+$/, 'an e-mail address'],
  [/^(?=.*\d)[\w+/=-]{30,}$/, 'a code or an id'],
  [/^[^\p{L}_]*$/u, 'figures or punctuation'],
];

/** Names capitalise their main words, and sentences don't. */
function isSentence(text: string): boolean {
  const words = text.split(/\s+/);
  const mainWords = words.filter((word) => /^\p{L}{4}/u.test(word));
  const isLowerCase = mainWords.filter((word) => /^\p{Ll}/u.test(word)).length > mainWords.length / 2;
  const endsAsSentence = /,$/.test(text) || (words.length >= 4 && /(?:^| )\p{Ll}+[.!?]$/u.test(text));
  return text.length > 200 || endsAsSentence || (isLowerCase && words.length >= 8);
}

/** What a line looks like, unless that is a name. */
export function describeNonName(text: string): { what: string; cure?: string | undefined } | undefined {
  const [, what, cure] = OTHER_LINES.find(([signature]) => signature.test(text)) ?? [];
  return what ? { what, cure } : isSentence(text) ? { what: 'ordinary prose' } : undefined;
}

/** The share of lines that can't be names at which a file is no list at all. */
const MAX_OTHER_SHARE = 0.3;

/** Refuses text in which many lines can't be names. */
export function refuseNonNames(text: string, file: string | undefined): void {
  const lines = text
    .slice(0, 1 << 16)
    .split('\n', 500)
    .map((written, at) => ({ line: at + 1, text: written.trim().slice(0, 300) }))
    // Comments, rules, section headers and rows of cells say nothing either way.
    .filter(
      ({ text }) => !/^(?:$|#|\/\/|[-=~*]{3,}$|\[.*\]$|LAYOUT )|[,\t][^\s\d].*[,\t]|\d,\d+,|;\S/.test(text),
    );
  if (lines.every(({ text }) => /^\d+$/.test(text))) return;
  const others = lines.flatMap((line) => {
    const kind =
      /^\d+x? +\D|^[\p{L} ]+:$/u.test(line.text) && !isSentence(line.text)
        ? undefined
        : describeNonName(line.text);
    return kind ? [{ ...line, ...kind }] : [];
  });
  if (others.length <= MAX_OTHER_SHARE * lines.length) return;
  const { what, cure = EXPORT_CURE, line, text: first } = others[0]!;
  throw notAList(`${what} (${quote(first)})`, cure, { file, line });
}
