import { classes } from './classes.ts';
import { iconUrl } from './paths.ts';

/** A game-icons picture in the text's colour. The server hands them out one at a time: the set is 6 MB. */
export function Icon({ name, class: extra }: { name: string; class?: string }) {
  return (
    <span class={classes('icon', extra)} style={{ '--icon': `url("${iconUrl(name)}")` }} aria-hidden="true" />
  );
}

const GLYPHS = {
  check: 'M4 13l5 5L20 6',
  close: 'M5 5l14 14M19 5L5 19',
  plus: 'M12 4v16M4 12h16',
  minus: 'M4 12h16',
  up: 'M5 15l7-7 7 7',
  down: 'M5 9l7 7 7-7',
  left: 'M15 5l-7 7 7 7',
  right: 'M9 5l7 7-7 7',
  menu: 'M4 6h16M4 12h16M4 18h16',
  warning: 'M12 3L2 21h20zM12 10v4M12 17.5v.1',
  download: 'M12 3v12M7 11l5 5 5-5M4 21h16',
  copy: 'M9 9h12v12H9zM5 15H3V3h12v2',
};

/** A small sign for a control. */
export function Glyph({ name }: { name: keyof typeof GLYPHS }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={GLYPHS[name]} />
    </svg>
  );
}
