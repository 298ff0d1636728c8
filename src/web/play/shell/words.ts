export const figure = (amount: number) => amount.toLocaleString('en');

/** Two significant digits, however small the share. */
export const percent = (share: number) =>
  share.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 2 });
