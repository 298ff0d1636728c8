import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { Link } from '../common/route.tsx';
import { Status } from '../common/status.tsx';
import { token } from '../common/token.ts';
import { sideName } from '../dice/player.ts';
import { Roster } from '../dice/roster.tsx';
import { EXAMPLE, WHOLE_SEASON } from '../dice/state.ts';
import { run } from '../work/run.ts';
import { useResult, useTask } from '../work/use-task.ts';
import { CardSheet } from './card.tsx';
import { storeBatch } from './save.tsx';

/** An empty store shows what a set would look like. */
export function ExampleSet({ onStored }: { onStored(): void }) {
  const [selected, setSelected] = useState('0');
  const storing = useTask<void>();
  const task = useResult('example', async (control) => {
    const { players } = await run('dice.read', { files: EXAMPLE, ...WHOLE_SEASON }, control);
    const batch = { players, contract: 'standard', contracts: [] };
    return { batch, ...(await run('dice.build', batch, control)) };
  });
  if (!task.value) return <Status task={task} doing="Building an example" />;
  const { batch, cards } = task.value;
  const lines = cards.map(({ name, team, kind, side }, at) => ({
    key: String(at),
    name,
    details: [team, kind, sideName(side)].filter(Boolean).join(' · '),
  }));
  return (
    <>
      <div class="notice toolbar">
        <p class="prose">
          This made-up league shows what a card set looks like; it isn't stored. Save your own from the{' '}
          <Link to="dice">dice lab</Link>, or with <code>cardmill dice push</code>.
        </p>
        {token.value && (
          <Button
            kind="primary"
            disabled={storing.running}
            onClick={() => storing.start((control) => storeBatch('example', batch, control).then(onStored))}
          >
            Store this example
          </Button>
        )}
      </div>
      <Status task={storing} doing="Storing the example" />
      <div class="with-roster">
        <Roster lines={lines} selected={selected} onSelect={setSelected} />
        <CardSheet card={cards[Number(selected)]!} />
      </div>
    </>
  );
}
