import { useLayoutEffect, useRef } from 'preact/hooks';
import type { BattleRules } from '../../../game/model.ts';
import type { BattleView } from '../../../game/view.ts';
import { Button, isRepeatPress } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { act, offered } from './commands.ts';
import { midTurn, skip } from './director.ts';

/** A press this soon after “Skip” turns back into “End turn” was meant for “Skip”. */
const LATE_SKIP_MS = 500;

export function EndTurn({ view, rules }: { view: BattleView; rules: BattleRules }) {
  const skippable = midTurn.value !== null;
  // At the start of a turn the hand is always at its fullest, so the warning waits until play has begun.
  const overflow =
    skippable || view.channel !== 'used'
      ? 0
      : view.hand.length + Math.min(rules.draw, view.deck) - rules.handLimit;
  const action = { type: 'end-turn' } as const;
  const spent = view.hand.every(({ why, channel }) => why && !channel?.length);
  const flippedAt = useRef(Number.NEGATIVE_INFINITY);
  useLayoutEffect(() => {
    if (!skippable) return;
    return () => {
      flippedAt.current = performance.now();
    };
  }, [skippable]);

  async function onClick(event: MouseEvent) {
    if (isRepeatPress('end-turn', event)) return;
    if (skippable) return skip();
    if (performance.now() - flippedAt.current < LATE_SKIP_MS) return;
    const escapes = view.intent.lethal && view.bends.some(({ intent }) => !intent.lethal);
    const text = 'This move would be the death of you, and you can still bend the roll to one that wouldn’t.';
    if (escapes && !(await confirm({ title: 'End the turn?', text, action: 'End turn', danger: true })))
      return;
    await act(action);
  }
  return (
    <Button
      class="end-turn"
      kind={spent && !skippable ? 'primary' : undefined}
      size="large"
      data-key="e"
      data-note={overflow > 0 ? `Full hand: ${overflow} would be lost` : undefined}
      aria-disabled={!skippable && !offered(action)}
      onClick={onClick}
    >
      {skippable ? 'Skip' : 'End turn'}
    </Button>
  );
}
