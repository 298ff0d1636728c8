import { battleStatus } from '../../game/battle/engine.ts';
import { parseReplay, replayBattle, replaySetup } from '../../game/battle/replay.ts';
import { eventText } from '../../game/event-text.ts';
import type { RunSetup } from '../../game/run/model.ts';
import { parseRunReplay, type RunReplay, replayRun, runReplaySetup } from '../../game/run/replay.ts';
import { battleSetupOf, runStatus } from '../../game/run/run.ts';
import { runSummary } from '../../game/run/view.ts';
import type { BattleEvent, BattleSetup } from '../../game/view.ts';
import { readUserFile } from '../../node/files.ts';
import { readDocument } from '../../tables/document.ts';
import { isRecord } from '../../tables/json.ts';
import { printable, writeLines } from '../output.ts';
import { loadGame, loadRuns } from './content.ts';

export async function replay(file: string, options: { game?: string; format: string }): Promise<void> {
  const bytes = await readUserFile(file);
  const { value } = readDocument(bytes, { file });
  if (isRecord(value) && value.kind === 'run') {
    const run = parseRunReplay(bytes, file);
    return writeLines(runLines(runReplaySetup(run, await loadRuns(options.game)), run, options.format));
  }
  const recorded = parseReplay(bytes, file);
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
      yield* eventLines(events, setup);
      const result = { active: 'Unfinished', won: 'Won', lost: 'Lost' }[status];
      summary = `${result} in round ${round}, after ${step} actions: you ${player.hp} HP, ${setup.monster.name} ${monster.hp} HP.`;
    }
    if (summary) yield printable(summary);
  }
  await writeLines(lines());
}

function* eventLines(events: BattleEvent[], setup: BattleSetup): Generator<string> {
  for (const event of events) {
    const text = eventText(event, setup);
    if (text) yield `${event.type === 'round' ? '' : '  '}${printable(text)}`;
  }
}

function* runLines(setup: RunSetup, recorded: RunReplay, format: string): Generator<string> {
  for (const { state, events } of replayRun(setup, recorded)) {
    const { step, phase, hp, story } = state;
    const action = recorded.actions[step - 1] ?? null;
    if (format === 'jsonl') {
      yield JSON.stringify({ step, action, status: runStatus(state), phase, hp, events });
      continue;
    }
    if (action?.type === 'fight') yield printable(`— ${battleSetupOf(setup, state).monster.name} —`);
    if (events.length > 0) yield* eventLines(events, battleSetupOf(setup, state));
    if (state.outcome) {
      const { chapters, ending, score } = runSummary(setup, state);
      yield* ['', ...chapters.map(({ text }) => text), `${ending} Score: ${score}.`].map(printable);
    } else if (step === recorded.actions.length)
      yield `Unfinished after ${story.length} fights, with ${hp} HP.`;
  }
}
