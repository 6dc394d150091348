import 'server-only';
import type { PastCall } from '@/lib/core/context/history';
import { resultText } from '@/lib/core/context/read-history';
import { AppError, describeProblem } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { logError } from '@/lib/server/runtime/log';
import type { ToolContext, ToolResult } from '@/lib/tools/tool';
import type { Turn } from '../running/turn';
import type { ReadyCall, TurnPlan } from '../running/turn-plan';

const DEFAULT_TIMEOUT_MS = 30_000;

/** A tool's failure is a result like any other. Only the turn's own abort is thrown. */
export async function runTool(turn: Turn, plan: TurnPlan, call: ReadyCall): Promise<PastCall> {
  const { id: toolCallId, name, input } = call;
  try {
    return await turn.whenRoom(async () => {
      const { output, forModel } = await runInTime(turn, plan, call);
      const result = resultText(forModel, call.note);
      turn.emitData('summary', { toolCallId, text: result });
      turn.emit({ type: 'tool-output-available', toolCallId, output: output ?? null });
      return { id: toolCallId, name, input, result, failed: false };
    });
  } catch (error) {
    turn.signal.throwIfAborted();
    if (error instanceof AppError) return failCall(turn, call, error);
    logError('tool-crashed', error, { tool: name });
    return failCall(turn, call, turnError('tool-crashed'));
  }
}

export function failCall(
  turn: Turn,
  { id, name, input, note }: Omit<ReadyCall, 'tool' | 'run'>,
  { problem }: AppError,
): PastCall {
  const errorText = resultText(describeProblem(problem), note);
  turn.emitData('problem', { toolCallId: id, problem });
  turn.emit({ type: 'tool-output-error', toolCallId: id, errorText });
  return { id, name, input, result: errorText, failed: true };
}

/** The turn goes on at the deadline even if the tool ignores its signal. */
function runInTime(turn: Turn, { locale, timeZone, services }: TurnPlan, call: ReadyCall) {
  turn.signal.throwIfAborted();
  const timeoutMs = call.tool.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const deadline = new AbortController();
  const signal = AbortSignal.any([turn.signal, deadline.signal]);
  const timer = setTimeout(() => {
    deadline.abort(turnError('tool-timeout', { values: { seconds: timeoutMs / 1000 } }));
  }, timeoutMs);

  const progress: ToolContext['progress'] = (update) => {
    if (!signal.aborted) turn.emitData('progress', { ...update, toolCallId: call.id });
  };
  return new Promise<ToolResult>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    call.run({ signal, progress, locale, timeZone, services }).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    deadline.abort();
  });
}
