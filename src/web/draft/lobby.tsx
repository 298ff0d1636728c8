/** Before the deal: the link to share, the seats, and the hashes that make the deal provable. */
import { counted } from '../../core/words.ts';
import { type Draft, MAX_NAME_LENGTH } from '../../protocol/draft.ts';
import { PicturesSwitch } from '../cards/pictures.tsx';
import { Button } from '../ui/button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Hashes } from './proof.tsx';
import { type Catalogue, command, join, MODE_NAMES, playerName } from './state.ts';
import { DeleteButton, KeyReminder, linkTo, QrCode, SeatList, ShareLink, TimerChoice } from './table.tsx';

const isOnlyThisMachine = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

function SitDown({ draft }: { draft: Draft }) {
  return (
    <Form
      class="panel paper sit-down"
      onSubmit={() => playerName.value.trim() && join(draft, playerName.value)}
    >
      <TextField
        label="Your name"
        class="grow"
        required
        value={playerName.value}
        maxLength={MAX_NAME_LENGTH}
        onInput={(name) => (playerName.value = name)}
      />
      <Button type="submit" kind="primary">
        Sit down
      </Button>
    </Form>
  );
}

export function Lobby({ draft, catalogue: { format } }: { draft: Draft; catalogue: Catalogue }) {
  const { id, watchId, host, seat, seats, mode, timer } = draft;
  const empty = seats.filter(({ kind }) => kind === 'empty').length;
  const isWatching = id === watchId;
  const facts = [
    MODE_NAMES[mode],
    counted(format.cards.length, 'card'),
    `decks of ${format.rules.deck.size}`,
    mode !== 'sealed' && (timer === 'off' ? 'no timer' : `${timer} timer`),
  ];
  return (
    <>
      <div>
        <h1>{draft.title}</h1>
        <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      {seat === null && !isWatching && empty > 0 && <SitDown draft={draft} />}
      <p role="status">
        {seat !== null && `You are in seat ${seat}. `}
        {seat === null &&
          (isWatching ? 'You are watching. ' : empty === 0 && 'The table is full, so you are watching. ')}
        {host ? 'Start when everyone is here.' : 'The host starts the draft.'}
        {empty > 0 && ` Bots take the ${counted(empty, 'seat')} still empty.`}
      </p>
      <div class="lobby">
        <section class="panel stack" aria-labelledby="seats">
          <h2 id="seats">Seats</h2>
          <SeatList draft={draft} />
          {host && <TimerChoice draft={draft} />}
          {host && (
            <Button kind="primary" size="large" onClick={() => command('draft.start', {})}>
              Start the draft
            </Button>
          )}
        </section>
        <section class="panel stack" aria-labelledby="invite">
          <h2 id="invite">Invite</h2>
          <QrCode text={linkTo(id)} />
          {!isWatching && <ShareLink label="Players' link" id={id} />}
          <ShareLink label="Spectators' link" id={watchId} />
          {isOnlyThisMachine && host && (
            <p class="notice small">
              These links work only on this computer. For phones on your network, start the server with{' '}
              <code>--host 0.0.0.0</code> and open this page by the computer's own address.
            </p>
          )}
        </section>
      </div>
      <PicturesSwitch cards={format.cards} />
      <section class="panel stack" aria-labelledby="fair">
        <h2 id="fair">A deal you can check</h2>
        <p class="small">
          The server has already fixed its secret, and shows its hash here. Each player's browser adds
          randomness on sitting down, and the packs come from all of it together. Afterwards anyone can deal
          them again.
        </p>
        <Hashes proof={draft.proof} />
      </section>
      {seat !== null && <KeyReminder />}
      <div class="row">
        <DeleteButton draft={draft} />
      </div>
    </>
  );
}
