import 'server-only';
import { AppError } from '@/lib/core/errors/app-error';
import type { ChatRequest, PostedMessage } from '@/lib/core/protocol/chat-request';
import type { EvalCase } from '@/lib/core/rehearsal/eval-case';
import { addCosts, reduceReply } from '@/lib/core/reply/reduce-reply';
import { callsOf, EMPTY_REPLY, type Reply } from '@/lib/core/reply/reply';
import { toUiParts } from '@/lib/core/reply/to-ui-parts';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { runTurn } from '@/lib/server/turn/run-turn';
import { Turn } from '@/lib/server/turn/running/turn';
import { hasHan } from '@/lib/tools/weather/places/names';
import { disarm } from './disarm';
import { judgeReply } from './judge-reply';

export interface CaseRun {
  faults: string[];
  /** Tools that were called rightly but failed, which is not the model's doing. */
  notes: string[];
  /** Of the last turn alone. */
  durationMs: number;
  /** Unset if the model's price is unknown. */
  costCny?: number;
}

export async function runCase({ prompt, earlier = [], calls }: EvalCase): Promise<CaseRun> {
  const messages: PostedMessage[] = [];
  let reply = EMPTY_REPLY;
  let costCny: number | undefined = 0;
  for (const [index, text] of [...earlier, prompt].entries()) {
    messages.push({ id: `question-${index}`, role: 'user', parts: [{ type: 'text', text }] });
    reply = await answer(messages, hasHan(text) ? 'zh' : 'en');
    if (reply.usage) costCny = addCosts(costCny, reply.usage.costCny);
    if (reply.problem) break;
    messages.push({ id: `reply-${index}`, role: 'assistant', parts: toUiParts(reply) });
  }
  const notes = callsOf(reply).flatMap(({ name, problem, times }) =>
    problem && times.ran !== undefined ? `note: ${name} failed: ${problem.message.en}` : [],
  );
  return { faults: judgeReply(calls, reply), notes, durationMs: reply.durationMs, costCny };
}

/** One real turn, folded as the page folds it. */
async function answer(messages: PostedMessage[], locale: ChatRequest['locale']): Promise<Reply> {
  let reply = EMPTY_REPLY;
  const turn = new Turn('eval');
  turn.listen({
    event(event) {
      reply = reduceReply(reply, event);
    },
    end() {},
  });
  try {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const plan = await planTurn({ messages, locale, timeZone }, turn.owner);
    for (const [name, tool] of plan.tools) plan.tools.set(name, disarm(tool));
    await runTurn(turn, plan);
    return reply;
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { ...reply, status: 'failed', problem: error.problem };
  }
}
