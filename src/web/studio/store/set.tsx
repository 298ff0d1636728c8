import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../../core/words.ts';
import { teamNames } from '../../../dice/baseball/team-names.ts';
import type { BuiltCard } from '../../../dice/card.ts';
import type { CardSet, CardSummary } from '../../../protocol/card-store.ts';
import { fetchResponse, request } from '../../client/http.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { download } from '../../ui/download.ts';
import { SelectField } from '../../ui/fields.tsx';
import { DownloadButton, Empty, Panel } from '../../ui/layout.tsx';
import { safeName } from '../../ui/words.ts';
import { operatorRequest, token } from '../common/operator.tsx';
import { go, href, Link } from '../common/route.tsx';
import { Status } from '../common/status.tsx';
import { CardFace, FitTable } from '../dice/card-view.tsx';
import { sideName } from '../dice/player.ts';
import { Roster, teamsOf } from '../dice/roster.tsx';
import { openStoredSet } from '../dice/working-copy.ts';
import { PrintButton } from '../print/button.tsx';
import { useResult, useTask } from '../work/use-task.ts';
import { fetchCards, fetchContracts, setPath } from './api.ts';
import { RebuildDialog } from './rebuild.tsx';
import { selection } from './state.ts';

async function fetchSet(name: string, signal: AbortSignal) {
  const [set, cards, contracts] = await Promise.all([
    request<CardSet>('GET', setPath(name), { signal }),
    fetchCards(name, signal),
    fetchContracts(signal),
  ]);
  return { set, cards, contractNames: ['auto', ...contracts.map((contract) => contract.name)] };
}

/** `onChange` is called when the list of sets may be out of date. */
export function StoredSet({ name, onChange }: { name: string; onChange(): void }) {
  const task = useResult(name, ({ signal }) => fetchSet(name, signal));
  const acting = useTask<void>();
  const [isRebuilding, setRebuilding] = useState(false);
  const [rebuilds, setRebuilds] = useState(0);
  const lines = useMemo(
    () =>
      (task.value?.cards ?? []).map(({ id, name, team, kind, side, contract }) => ({
        key: id,
        keywords: teamNames({ team: team ?? undefined }).join(' '),
        name,
        details: [team, kind, sideName(side), contract].filter(Boolean).join(' · '),
      })),
    [task.value],
  );
  if (!task.value) return <Status task={task} doing="Fetching the set" />;

  const { set, cards, contractNames } = task.value;
  const summary = cards.find(({ id }) => id === selection.value.card) ?? cards[0];
  const stem = safeName(name);
  const exportPath = setPath(name, 'export');
  const exported = async (signal: AbortSignal) =>
    new File([await (await fetchResponse('GET', exportPath, { signal })).blob()], `${stem}.jsonl`);
  const refresh = () => {
    task.retry();
    onChange();
  };
  const remove = async () => {
    const text = `${name} and its ${counted(cards.length, 'card')} will be gone for good. Download them first to keep a copy.`;
    if (await confirm({ title: 'Delete this set?', text, action: 'Delete the set', danger: true }))
      await acting.write(() => operatorRequest('DELETE', setPath(name)).then(onChange));
  };
  const openInLab = () =>
    acting.start(async ({ signal }) => {
      await openStoredSet(name, signal);
      go(href('dice', 'card'));
    });

  return (
    <>
      <div class="toolbar">
        {token.value ? (
          <div class="row">
            <SelectField
              label="Default contract"
              class="inline"
              value={set.contract}
              options={contractNames}
              onChange={(contract) =>
                acting.write(() =>
                  operatorRequest('PUT', setPath(name), { body: { contract } }).then(refresh),
                )
              }
            />
            <Button size="compact" kind="primary" onClick={() => setRebuilding(true)}>
              Rebuild…
            </Button>
            <span class="muted small">{counted(set.overrides.length, 'override')}</span>
          </div>
        ) : (
          <p class="muted">
            Default contract: {set.contract}, with {counted(set.overrides.length, 'override')}
          </p>
        )}
        <div class="row">
          <PrintButton name={stem} teams={teamsOf(cards)} source={{ kind: 'stored', path: exportPath }}>
            Print the set…
          </PrintButton>
          <DownloadButton
            onClick={() =>
              acting.start(async ({ signal }) => download(`${stem}.jsonl`, await exported(signal)))
            }
          >
            Built cards
          </DownloadButton>
          <Button size="compact" onClick={openInLab}>
            Open in the dice lab
          </Button>
          {token.value && (
            <Button size="compact" onClick={remove}>
              Delete set
            </Button>
          )}
        </div>
      </div>
      <Status task={acting} doing="Asking the server" />
      <Status task={task} doing="Fetching the set" />
      {summary ? (
        <div class="with-roster">
          <Roster lines={lines} selected={summary.id} onSelect={(card) => selection.update({ card })} />
          <StoredCard
            key={`${summary.id} ${rebuilds}`}
            set={set}
            summary={summary}
            contractNames={contractNames}
            onChange={refresh}
          />
        </div>
      ) : (
        <Empty
          icon="bookshelf"
          title="This set has no cards"
          text={
            <>
              Save some to it from the <Link to={href('dice')}>dice lab</Link>, or with{' '}
              <code>cardmill dice push</code>.
            </>
          }
        />
      )}
      {isRebuilding && (
        <RebuildDialog
          set={name}
          onClose={() => setRebuilding(false)}
          onRebuilt={() => {
            setRebuilds(rebuilds + 1);
            refresh();
          }}
        />
      )}
    </>
  );
}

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

function StoredCard({ set, summary, contractNames, onChange }: Props) {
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
      download(`${stem}.${extension}`, await (await fetchResponse('GET', from, { signal })).blob()),
    );
  const override = (contract: string) =>
    acting.write(() =>
      operatorRequest(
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
    if (agreed) await acting.write(() => operatorRequest('DELETE', path).then(onChange));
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
      <Status task={acting} doing="Asking the server" />
    </CardSheet>
  );
}
