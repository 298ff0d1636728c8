import type { BattleRules } from '../../../game/model.ts';
import type { BattleView } from '../../../game/view.ts';
import { Button } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { isEcho } from '../shell/echo.ts';
import { act, offered } from './commands.ts';
import { midTurn, skip } from './director.ts';

export function EndTurn({ view, rules }: { view: BattleView; rules: BattleRules }) {
  // At the start of a turn the hand is always at its fullest, so the warning waits until play has begun.
  const overflow =
    midTurn.value || view.channel !== 'used'
      ? 0
      : view.hand.length + Math.min(rules.draw, view.deck) - rules.handLimit;
  const action = { type: 'end-turn' } as const;
  const spent = view.hand.every(({ why, channel }) => why && !channel?.length);
  async function onClick(event: MouseEvent) {
    if (isEcho('end-turn', event)) return;
    if (midTurn.value) return skip();
    const escapes = view.intent.lethal && view.bends.some(({ intent }) => !intent.lethal);
    const text = 'This move would be the death of you, and you can still bend the roll to one that wouldn’t.';
    if (escapes && !(await confirm({ title: 'End the turn?', text, action: 'End turn', danger: true })))
      return;
    await act(action);
  }
  return (
    <Button
      class="end-turn"
      kind={spent && !midTurn.value ? 'primary' : undefined}
      size="large"
      data-key="e"
      data-note={overflow > 0 ? `Full hand: ${overflow} would be lost` : undefined}
      aria-disabled={!midTurn.value && !offered(action)}
      onClick={onClick}
    >
      {midTurn.value ? 'Skip' : 'End turn'}
    </Button>
  );
}
