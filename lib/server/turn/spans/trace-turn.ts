import 'server-only';
import { traced } from '@/lib/server/tracing/traced';
import type { Turn } from '../running/turn';
import type { TurnPlan } from '../running/turn-plan';
import { describeModel } from './trace-request';

export function traceTurn(turn: Turn, plan: TurnPlan, run: () => Promise<void>) {
  const attributes = {
    ...describeModel(plan.model),
    'gen_ai.conversation.id': plan.setup.conversation,
    'enduser.pseudo.id': turn.visitor,
    'infly.turn.id': turn.id,
  };
  return traced({ name: 'invoke_agent', attributes }, (span) => {
    if (!span) return run();
    const parts = [{ type: 'text', content: plan.setup.history.at(-1)?.question }];
    span.setContent('gen_ai.input.messages', [{ role: 'user', parts }]);
    turn.listen({
      event(event) {
        if (event.type === 'data-problem' && !event.data.toolCallId)
          span.fail(event.data.problem.code);
      },
      end() {},
    });
    return run();
  });
}
