import { classes } from './classes.ts';

/** Each face's pips, as places on a three-by-three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const NUMBERED = {
  column: { name: 'Column', outline: 'M20 0L40 20 20 40 0 20z', face: 'var(--gold)' },
  d20: { name: 'd20', outline: 'M20 0L38 10V30L20 40 2 30V10z', face: '#b9d7ee' },
};

interface Props {
  value: number;
  kind?: 'd6' | keyof typeof NUMBERED;
  /** Tumbles in when first rendered; change its `key` to roll it again. */
  rolling?: boolean;
}

export function Die({ value, kind = 'd6', rolling }: Props) {
  const numbered = kind === 'd6' ? undefined : NUMBERED[kind];
  return (
    <svg
      class={classes('die', rolling && 'rolling')}
      viewBox="0 0 40 40"
      role="img"
      aria-label={`${numbered?.name ?? 'd6'}: ${value}`}
      style={{ '--face': numbered?.face }}
    >
      {numbered ? <path d={numbered.outline} /> : <rect x="2" y="2" width="36" height="36" rx="8" />}
      {numbered ? (
        <text x="20" y="26.5">
          {value}
        </text>
      ) : (
        PIPS[value - 1]?.map((at) => (
          <circle key={at} cx={11 + (at % 3) * 9} cy={11 + Math.floor(at / 3) * 9} r="3.4" />
        ))
      )}
    </svg>
  );
}
