import type { Command } from 'commander';

/** `1-200,00417x2`. */
export function cardRanges(command: Command, text: string): { from: number; to: number; copies: number }[] {
  if (text === 'all') return [{ from: 1, to: 99_999, copies: 1 }];
  return text.split(',').map((part) => {
    const [, from, to = from, copies = 1] =
      /^(\d{1,5})(?:[-–](\d{1,5}))?(?:x(\d{1,6}))?$/.exec(part.trim()) ?? [];
    if (!(Number(from) >= 1 && Number(to) >= Number(from))) {
      command.error(`error: "${part}" is not a card number or a range such as 00001-00200.`);
    }
    return { from: Number(from), to: Number(to), copies: Number(copies) };
  });
}
