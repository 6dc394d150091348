import 'server-only';
import { isDelta } from '@/lib/core/protocol/event-log';
import { reduceReply } from '@/lib/core/reply/reduce-reply';
import { callsOf, EMPTY_REPLY } from '@/lib/core/reply/reply';
import { log } from '@/lib/server/runtime/log';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';

/**
 * Writes one line when the turn ends. No message, argument or result is in it. Returns a way to
 * read the usage that it has added up.
 */
export function logTurn(turn: Turn, plan: TurnPlan) {
  let reply = EMPTY_REPLY;
  let firstOutputMs: number | undefined;
  for (const { call } of plan.decisions.answered) {
    const [toolCallId, toolName] = [call.id, call.name];
    reply = reduceReply(reply, { type: 'tool-input-start', toolCallId, toolName, at: 0 });
    reply = reduceReply(reply, {
      type: 'tool-input-available',
      toolCallId,
      toolName,
      input: {},
      at: 0,
    });
  }

  turn.listen({
    event(event) {
      if (isDelta(event) || event.type === 'tool-input-start') firstOutputMs ??= event.at;
      // Results are left out, or all of them would be held until the turn ends.
      const light = 'output' in event ? { ...event, output: null } : event;
      if (!isDelta(event)) reply = reduceReply(reply, light);
    },
    end() {
      log('turn', {
        id: turn.id,
        model: plan.model.id,
        outcome: reply.status,
        problem: reply.problem?.code,
        firstOutputMs,
        durationMs: reply.at,
        steps: reply.step,
        ...reply.usage,
        tools: callsOf(reply).map(({ name, state, times: { ran, ended } }) => ({
          // A name that the model made up is its own text.
          name: plan.setup.tools.has(name) ? name : '(unknown)',
          state,
          ms: ran === undefined || ended === undefined ? undefined : ended - ran,
        })),
      });
    },
  });
  return () => ({ usage: reply.usage, hadOutput: firstOutputMs !== undefined });
}
