import 'server-only';
import pLimit from 'p-limit';
import type { PastCall } from '@/lib/core/context/history';
import { resultText } from '@/lib/core/context/read-history';
import { type Grid, toGrid } from '@/lib/core/data/table';
import { AppError, describeProblem } from '@/lib/core/errors/app-error';
import { turnError } from '@/lib/core/errors/turn';
import { readDelimitedText } from '@/lib/server/data/files/read-file';
import { holdResult } from '@/lib/server/data/held/hold-result';
import { warmEngine } from '@/lib/server/data/sql/sql-engine';
import { logError } from '@/lib/server/runtime/log';
import type { Tool, ToolContext, ToolResult } from '@/lib/tools/tool';
import type { Turn } from '../running/turn';
import type { ReadyCall, TurnPlan } from '../running/turn-plan';
import { traceCall } from '../spans/trace-call';
import { askPerson } from './ask-person';

const DEFAULT_TIMEOUT_MS = 30_000;

/** A tool's failure is a result like any other. Only the turn's own abort is thrown. */
export async function runTool(turn: Turn, plan: TurnPlan, call: ReadyCall): Promise<PastCall> {
  const { id: toolCallId, name, input } = call;
  try {
    return await turn.whenRoom(async () => {
      const returned = await traceCall(call, () => runInTime(turn, plan, call));
      const { output, text, held, asIs } = tell(plan, call.tool, returned);
      const result = resultText(text, call.note);
      // A stock client keeps no data part, but sends this back with the output.
      const differs = held || call.note || !asIs;
      const providerMetadata = differs
        ? { told: { text: result }, ...(held && { data: held }) }
        : undefined;
      turn.emitData('summary', { toolCallId, text: result });
      turn.emit({
        type: 'tool-output-available',
        toolCallId,
        output: output ?? null,
        providerMetadata,
      });
      return { id: toolCallId, name, input, result, failed: false };
    });
  } catch (error) {
    turn.signal.throwIfAborted();
    if (error instanceof AppError) return failCall(turn, call, error);
    logError('tool-crashed', error, { tool: name });
    return failCall(turn, call, turnError('tool-crashed'));
  }
}

/** What the model is told of a result, whose lists and long text it can then reach by name. */
function tell({ data, resultTokens }: TurnPlan, tool: Tool, { output, forModel }: ToolResult) {
  const asIs = output === forModel;
  if (tool.holdsNoData) return { output, text: forModel, asIs };
  const grid = asIs ? readLongCsv(output, resultTokens) : undefined;
  const { text, held } = holdResult(data, grid ?? forModel, resultTokens);
  if (held?.tables.length) warmEngine();
  // The conversation has to keep what the tables were made from.
  return {
    output: grid ?? output,
    text,
    asIs,
    held: held && (asIs ? held : { ...held, value: forModel }),
  };
}

function readLongCsv(output: unknown, tokens: number): Grid | undefined {
  const table =
    typeof output === 'string' && output.length > tokens ? readDelimitedText(output) : undefined;
  return table && toGrid(table);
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
function runInTime(turn: Turn, plan: TurnPlan, call: ReadyCall) {
  const { locale, timeZone, services, data, tools, conversation } = plan;
  turn.signal.throwIfAborted();
  const timeoutMs = call.tool.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const deadline = new AbortController();
  const signal = AbortSignal.any([turn.signal, deadline.signal]);
  const timer = startTimer(timeoutMs, () => {
    const code = call.tool.approval ? 'tool-timeout' : 'read-timeout';
    deadline.abort(turnError(code, { values: { seconds: timeoutMs / 1000 } }));
  });

  const oneAtATime = pLimit(1);
  const ask: ToolContext['ask'] = (question) =>
    oneAtATime(() => {
      timer.pause();
      return askPerson(turn, call, question, signal).finally(
        () => signal.aborted || timer.resume(),
      );
    });
  const progress: ToolContext['progress'] = (update) => {
    if (!signal.aborted) turn.emitData('progress', { ...update, toolCallId: call.id });
  };
  const context: ToolContext = {
    signal,
    progress,
    ask: plan.canAnswer ? ask : undefined,
    locale,
    timeZone,
    services,
    tools,
    conversation,
    history: plan.history,
    visitor: turn.owner,
    user: plan.user,
    addNewTools: plan.addNewTools,
    query: (sql) => data.query(sql, timeZone, signal),
    document: (name) => data.document(name),
    file: async (name) => data.file(name),
  };
  return new Promise<ToolResult>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    call.run(context).then(resolve, reject);
  }).finally(() => {
    timer.pause();
    deadline.abort();
  });
}

/** It can be paused, as the time that a person takes is not the tool's. */
function startTimer(ms: number, onEnd: () => void) {
  let leftMs = ms;
  let since = performance.now();
  let timeout = setTimeout(onEnd, leftMs);
  return {
    pause() {
      clearTimeout(timeout);
      leftMs -= performance.now() - since;
    },
    resume() {
      since = performance.now();
      timeout = setTimeout(onEnd, leftMs);
    },
  };
}
