import { Random } from '../../../core/random.ts';
import { cardNumber } from '../../../game/cards.ts';
import type { PackTerms } from '../../../protocol/state.ts';
import { Icon } from '../../ui/icon.tsx';
import { colourOf, world } from '../state/world.ts';
import { cardTones } from './card.tsx';
import './pack-art.css';

interface WrapperProps {
  /** A pack of no colour gets a hue of its own from this. */
  id: string;
  colours: string[] | undefined;
  icons?: string[] | undefined;
  label: string;
}

export function Wrapper({ id, colours, icons, label }: WrapperProps) {
  const hue = Random.fromSeed(id).below(360);
  return (
    <span
      class="pack-art"
      style={
        colours
          ? cardTones({ colours })
          : { '--tone': `oklch(0.6 0.15 ${hue})`, '--tone2': `oklch(0.72 0.15 ${hue + 70})` }
      }
      aria-hidden="true"
    >
      <span class="pack-seal">
        {(icons ?? colours?.map((id) => colourOf(id).icon) ?? ['windmill']).map((icon) => (
          <Icon key={icon} name={icon} />
        ))}
      </span>
      <span class="pack-label">{label}</span>
    </span>
  );
}

/** A campaign pack's wrapper, in the colours of the cards around its starting number. */
export function PackArt({ pack: { type, near } }: { pack: PackTerms }) {
  const colours = world().ranges.find(({ from, to }) => near && near >= from && near <= to)?.colours;
  return <Wrapper id={type} colours={colours} label={near ? `No. ${cardNumber(near)}` : 'Booster'} />;
}
