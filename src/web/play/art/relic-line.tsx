import type { Relic } from '../../../game/model.ts';
import { Icon } from '../../ui/icon.tsx';
import { imageUrl } from './picture.tsx';
import './relic-line.css';
import { RulesText } from './rules-text.tsx';

type Shown = Omit<Relic, 'triggers'>;

export function RelicMark({ relic }: { relic: Shown }) {
  return relic.image ? (
    <img class="relic-image" src={imageUrl(relic.image)} alt="" />
  ) : (
    <Icon name={relic.icon} />
  );
}

export function RelicLine({ relic, note }: { relic: Shown; note: string }) {
  return (
    <div class="relic-line">
      <span class="move-mark">
        <RelicMark relic={relic} />
      </span>
      <p class="small">
        <b>
          {note}: {relic.name}.
        </b>{' '}
        <RulesText text={relic.text} explain />
      </p>
    </div>
  );
}
