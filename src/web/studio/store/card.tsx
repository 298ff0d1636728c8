import type { ComponentChildren } from 'preact';
import type { BuiltCard } from '../../../dice/card.ts';
import type { CardSet, CardSummary } from '../../../protocol/dice-store.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { request, send } from '../common/api.ts';
import { SelectField } from '../common/fields.tsx';
import { operate } from '../common/operator.tsx';
import { DownloadButton, Panel } from '../common/pieces.tsx';
import { Status } from '../common/status.tsx';
import { token } from '../common/token.ts';
import { safeName } from '../common/words.ts';
import { CardFace } from '../dice/card-face.tsx';
import { FitTable } from '../dice/fit-table.tsx';
import { PrintButton } from '../print/button.tsx';
import { useResult, useTask } from '../work/use-task.ts';
import { setPath } from './routes.ts';

/** A built card beside its chances. */
export function CardSheet({ card, children }: { card: BuiltCard; children?: ComponentChildren }) {
  return (
    <div class="card-and-more">
      <div class="stack">
        <CardFace card={card} />
        {children}
      </div>
      <Panel title="Chances in 108">
        <FitTable kind={card.kind} raw={card.raw} card={card} />
      </Panel>
    </div>
  );
}

interface Props {
  set: CardSet;
  summary: CardSummary;
  contractNames: readonly string[];
  onChange(): void;
}

export function StoredCard({ set, summary, contractNames, onChange }: Props) {
  const path = setPath(set.name, 'cards', summary.id);
  const task = useResult(`${path} ${summary.contract}`, ({ signal }) =>
    request<BuiltCard>('GET', path, { signal }),
  );
  const acting = useTask<void>();
  const card = task.value;
  if (!card) return <Status task={task} doing="Fetching the card" />;

  const stem = safeName(card.name);
  const own = set.overrides.find(({ player }) => player === summary.player)?.contract;
  const wanted = own ?? set.contract;
  const save = (extension: string, from: string) => () =>
    acting.start(async ({ signal }) =>
      download(`${stem}.${extension}`, await (await send('GET', from, { signal })).blob()),
    );
  const override = (contract: string) =>
    acting.start(() =>
      operate(
        contract ? 'PUT' : 'DELETE',
        setPath(set.name, 'overrides', summary.player),
        contract ? { body: { contract } } : {},
      ).then(onChange),
    );
  const remove = async () => {
    const agreed = await confirm({
      title: 'Delete this card?',
      text: `${card.name} will be gone from ${set.name} for good.`,
      action: 'Delete it',
      danger: true,
    });
    if (agreed) acting.start(() => operate('DELETE', path).then(onChange));
  };
  return (
    <CardSheet card={card}>
      {token.value && (
        <SelectField
          label="This player's contract"
          class="inline"
          value={own ?? ''}
          options={[['', "The set's default"], ...contractNames]}
          onChange={override}
        />
      )}
      {wanted !== 'auto' && wanted !== card.contract && (
        <p class="notice small">
          Built under {card.contract}. It stays so until the set is rebuilt, which would lay it out under{' '}
          {wanted}.
        </p>
      )}
      <div class="row">
        <PrintButton name={stem} source={{ kind: 'built', cards: [card] }}>
          Print this card…
        </PrintButton>
        <DownloadButton onClick={save('json', path)}>JSON</DownloadButton>
        <DownloadButton onClick={save('svg', `${path}/svg`)}>SVG</DownloadButton>
        {token.value && (
          <Button size="compact" onClick={remove}>
            Delete card
          </Button>
        )}
      </div>
      <Status task={acting} doing="Asking the server" cancellable={false} />
    </CardSheet>
  );
}
