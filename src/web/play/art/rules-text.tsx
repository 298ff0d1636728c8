import { GLOSSARY } from '../../../game/glossary.ts';
import type { GameCard } from '../../../game/model.ts';
import { type Explanation, tip } from '../../ui/tooltip.tsx';

const BY_NAME = new Map(GLOSSARY.map((term) => [term.name, term]));
const TERM = new RegExp(
  `\\b(${[...BY_NAME.keys()].sort((a, b) => b.length - a.length).join('|')})(s?)\\b`,
  'g',
);

export const termOf = (id: string) => GLOSSARY.find((term) => term.id === id);

/** The glossary's entries for the terms that a text uses. */
export function termsIn(text: string): Explanation[] {
  return [...new Set(Array.from(text.matchAll(TERM), ([, name]) => BY_NAME.get(name!)!))];
}

/** A card in words, for where its face is too small or absent. */
export function explainCard({ name, text }: Pick<GameCard, 'name' | 'text'>): Explanation[] {
  return [{ name, text }, ...termsIn(text)];
}

/** Rules text with its keywords marked. Inside a control, leave `explain` off and put the tip on the control. */
export function RulesText({ text, explain }: { text: string; explain?: boolean }) {
  const parts = text.split(TERM);
  return (
    <>
      {parts.map((part, at) => {
        if (at % 3 === 0) return part;
        if (at % 3 === 2) return null;
        const word = part + parts[at + 1];
        return explain ? (
          <button key={at} type="button" class="keyword explained" {...tip(BY_NAME.get(part)!)}>
            {word}
          </button>
        ) : (
          <b key={at} class="keyword">
            {word}
          </b>
        );
      })}
    </>
  );
}
