// Making a formatter costs far more than using one.
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const ROUGH = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const SHORT = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, notation: 'compact' });

export const whole = (value: number) => WHOLE.format(value);

/** `1,250`, but `14.8B`. */
export const brief = (value: number) => (value < 1e5 ? WHOLE : SHORT).format(value);

export function percent(share: number): string {
  if (share !== 0 && Math.abs(share) < 1e-8) return `${(100 * share).toExponential(1)}%`;
  return `${ROUGH.format(100 * share)}%`;
}

/** With a true minus sign, and no sign on what rounds to zero. */
export function signed(value: number, places: number): string {
  const size = Math.abs(value).toFixed(places);
  return Number(size) === 0 ? size : (value < 0 ? '−' : '+') + size;
}
