import { battleStatus } from '../../game/battle/engine.ts';
import { parseReplay, replayBattle, replaySetup } from '../../game/battle/replay.ts';
import { eventText } from '../../game/event-text.ts';
import { readUserFile } from '../../node/files.ts';
import { printable, writeLines } from '../output.ts';
import { loadGame } from './content.ts';

export async function replay(file: string, options: { game?: string; format: string }): Promise<void> {
  const recorded = parseReplay(await readUserFile(file), file);
  const setup = replaySetup(recorded, recorded.setup ? undefined : await loadGame(options.game));

  function* lines(): Generator<string> {
    let summary = '';
    for (const { state, events } of replayBattle(setup, recorded)) {
      const { step, round, player, monster } = state;
      const status = battleStatus(state);
      if (options.format === 'jsonl') {
        yield JSON.stringify({
          step,
          action: recorded.actions[step - 1] ?? null,
          status,
          round,
          player,
          monster,
          events,
        });
        continue;
      }
      for (const event of events) {
        const text = eventText(event, setup);
        if (text) yield `${event.type === 'round' ? '' : '  '}${printable(text)}`;
      }
      const result = { active: 'Unfinished', won: 'Won', lost: 'Lost' }[status];
      summary = `${result} in round ${round}, after ${step} actions: you ${player.hp} HP, ${setup.monster.name} ${monster.hp} HP.`;
    }
    if (summary) yield printable(summary);
  }
  await writeLines(lines());
}
