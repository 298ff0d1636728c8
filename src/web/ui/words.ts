import { capitalised } from '../../core/words.ts';

export function sentence(text: string): string {
  return text.replace(/^[a-z]+(?=[ ,:])/, capitalised).replace(/(?<![.?!])$/, '.');
}

export const dateAndTime = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

/** A name for a download that is safe on any system, and at a command line. */
export function safeName(name: string): string {
  return (
    name
      .replace(/[^\p{L}\p{N}_]+/gu, '-')
      .slice(0, 60)
      .replace(/^-|-$/g, '') || 'cards'
  );
}

export const fileStem = (fileName: string) => safeName(fileName.replace(/\.[a-z]{2,5}$/i, ''));

export const shellWord = (word: string) =>
  /^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
