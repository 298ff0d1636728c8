/** Every seat's picks, one at a time, from the finished log. */
import { useEffect, useState } from 'preact/hooks';
import type { DraftLog, LoggedPick } from '../../draft/log.ts';
import type { DraftCard } from '../../draft/setup.ts';
import type { Draft } from '../../protocol/draft.ts';
import { errorMessage } from '../client/errors.ts';
import { request } from '../client/http.ts';
import { connection } from '../client/socket.tsx';
import { Button } from '../ui/button.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Glyph } from '../ui/icon.tsx';
import { LargeView, PackView } from './cards.tsx';
import { type Catalogue, nameAt } from './state.ts';

/** Of two copies in a pack, only as many are marked as were taken. */
function badgesOf({ saw, took, burned = [] }: LoggedPick): (string | undefined)[] {
  const badges: (string | undefined)[] = saw.map(() => undefined);
  for (const [badge, ids] of Object.entries({ Took: took, Burn: burned })) {
    for (const id of ids) badges[saw.findLastIndex((seen, at) => seen === id && !badges[at])] = badge;
  }
  return badges;
}

export function Review({ draft, catalogue }: { draft: Draft; catalogue: Catalogue }) {
  const [log, setLog] = useState<DraftLog>();
  const [fault, setFault] = useState('');
  const [seat, setSeat] = useState(draft.seat ?? 1);
  const [wanted, setStep] = useState(0);
  const [shown, setShown] = useState<DraftCard>();
  const isOnline = connection.value === 'online';
  useEffect(() => {
    if (!log && isOnline)
      request<DraftLog>('GET', `/api/drafts/${draft.id}/log`).then(setLog, (error) =>
        setFault(errorMessage(error)),
      );
  }, [isOnline]);
  if (!log) return <p role="status">{fault || 'Fetching the log…'}</p>;

  const { picks } = log.seats[seat - 1]!;
  const step = Math.min(wanted, picks.length - 1);
  const pick = picks[step];
  if (!pick) return <p>This seat made no picks.</p>;
  const { first } = catalogue.format.rules;
  const round = first && pick.round === 1 ? first.name : `Pack ${pick.round - (first ? 1 : 0)}`;
  const place = {
    booster: `${round}, pick ${pick.pick}`,
    sealed: `Pack ${pick.round}`,
    grid: `Grid ${pick.round}, ${pick.pick === 1 ? 'first' : 'second'} pick`,
    winston: `Pile ${pick.pick}`,
  }[draft.mode];
  const nameOf = (id: string) => catalogue.faceOf({ id }).card.name;
  const names = pick.took.map(nameOf).join(', ');
  const isLeft = draft.mode === 'winston' && pick.keys.length === 0;
  const deed = isLeft
    ? `left it${names && ` and drew ${names}`}`
    : draft.mode === 'sealed'
      ? 'opened these'
      : `took ${names}`;
  const badges = draft.mode === 'sealed' ? [] : badgesOf(pick);
  return (
    <>
      <div class="row stepper">
        <SelectField
          label="Seat"
          class="inline"
          value={String(seat)}
          options={draft.seats.map(
            (_, at) => [String(at + 1), `${at + 1}. ${nameAt(draft, at + 1)}`] as const,
          )}
          onChange={(value) => setSeat(Number(value))}
        />
        <span class="row grow">
          <Button
            aria-label="The pick before"
            aria-disabled={step === 0}
            onClick={() => setStep(Math.max(0, step - 1))}
          >
            <Glyph name="left" />
          </Button>
          <input
            type="range"
            class="grow"
            aria-label="Pick"
            aria-valuetext={place}
            min={0}
            max={picks.length - 1}
            value={step}
            onInput={({ currentTarget }) => setStep(currentTarget.valueAsNumber)}
          />
          <Button
            aria-label="The next pick"
            aria-disabled={step === picks.length - 1}
            onClick={() => setStep(step + 1)}
          >
            <Glyph name="right" />
          </Button>
        </span>
      </div>
      <p role="status">
        <b>{place}.</b> {nameAt(draft, seat)} {deed}.
      </p>
      <PackView
        key={`${seat} ${step}`}
        label={place}
        cards={pick.saw.map((id, key) => ({ key, id, name: nameOf(id) }))}
        catalogue={catalogue}
        badgeOf={({ key }) => badges[key]}
        onPress={setShown}
      />
      {shown && <LargeView face={catalogue.faceOf(shown)} onClose={() => setShown(undefined)} />}
    </>
  );
}
