export const figure = (amount: number) => amount.toLocaleString('en');

export const counted = (amount: number, noun: string, plural = `${noun}s`) =>
  `${figure(amount)} ${amount === 1 ? noun : plural}`;

/** Two significant digits, however small the share. */
export const percent = (share: number) =>
  share.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 2 });
