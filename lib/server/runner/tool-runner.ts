import { nanoid } from 'nanoid';
import pLimit from 'p-limit';
import type { PastCall } from '@/lib/core/context/history';
import { resultText } from '@/lib/core/context/read-history';
import type { Grid } from '@/lib/core/data/table';
import { AppError, describeProblem } from '@/lib/core/errors/app-error';
import { requestError } from '@/lib/core/errors/request';
import { withCaution } from '@/lib/core/errors/source';
import { turnError } from '@/lib/core/errors/turn';
import type { HeldData } from '@/lib/core/protocol/held-data';
import { objectsOf } from '@/lib/core/protocol/objects-of';
import { SMALL_BYTES } from '@/lib/server/bytes/read-stream';
import { parsed } from '@/lib/server/bytes/unparsed';
import { chooseServices } from '@/lib/server/config/choose-services';
import { getConfig } from '@/lib/server/config/config';
import { wholeOf } from '@/lib/server/data/held/as-output';
import { findLocal } from '@/lib/server/data/store/local-store';
import { share } from '@/lib/server/data/store/shared-store';
import { toAppError } from '@/lib/server/http/to-app-error';
import { untilAborted } from '@/lib/server/runtime/until-aborted';
import type { ToolContext, ToolResult } from '@/lib/tools/tool';
import { askPerson } from './ask-person';
import { toolFailure } from './failure';
import { type Kept, keepResult } from './keep-result';
import type { Outlet, ReadyCall, RunContext, RunnerSetup } from './setup';
import { traceCall } from './trace-call';

const DEFAULT_TIMEOUT_MS = 30_000;

/** The one way to run a tool: for the model's loop, for another tool, or with no model at all. */
export class ToolRunner {
  constructor(
    readonly setup: RunnerSetup,
    readonly outlet: Outlet,
  ) {}

  /** Runs a call that needs no approval, and resolves with its result. Nothing is shown or stored. */
  async call(name: string, input: unknown, signal = this.outlet.signal): Promise<unknown> {
    return parsed((await this.#fetch(name, input, signal)).forModel);
  }

  #fetch(
    name: string,
    input: unknown,
    signal: AbortSignal,
    nextQuery?: string,
  ): Promise<ToolResult> {
    const call = checkCall(this.setup.tools, { id: nanoid(), name, input });
    if (call.tool.approval) throw turnError('needs-approval', { values: { tool: name } });
    return this.#execute(
      { ...call, run: (context) => call.run({ ...context, nextQuery }) },
      signal,
      false,
    );
  }

  /** Runs a call that has been approved, with no card. Stop doesn't cut it off, so its outcome is known. */
  async runToEnd(call: ReadyCall): Promise<ToolResult> {
    return this.#execute(call, new AbortController().signal, false);
  }

  /** Runs part of a call whose card then goes on waiting. */
  async showProgress(call: ReadyCall) {
    await this.#execute(call, this.outlet.signal, true);
  }

  /** Runs a call for its card. A tool's failure is a result like any other: only Stop is thrown. */
  async show(call: ReadyCall): Promise<PastCall & { kept?: Kept }> {
    const { outlet } = this;
    const { id: toolCallId, name, input } = call;
    try {
      return await outlet.whenRoom(async () => {
        const returned = await this.#execute(call, outlet.signal, true);
        const { output, text, held, json } = await keepResult(
          this.setup,
          call,
          returned,
          outlet.signal,
        );
        if (held) await this.deliver(held);
        const result = resultText(text, call.note);
        const loaded = call.tool.loads?.(output);
        // A stock client keeps no transient event, but sends this back with the output.
        const differs = held || loaded || call.note || text !== output;
        const providerMetadata = differs
          ? {
              told: { text: result },
              ...(held && { data: held }),
              ...(loaded && { tools: { loaded } }),
            }
          : undefined;
        outlet.emitData('summary', { toolCallId, text: result });
        outlet.emit(
          { type: 'tool-output-available', toolCallId, output: output ?? null, providerMetadata },
          json,
        );
        return {
          id: toolCallId,
          name,
          input,
          result,
          loaded,
          failed: false,
          kept: { output, text, held },
        };
      });
    } catch (error) {
      outlet.signal.throwIfAborted();
      return this.fail(call, toolFailure(call, error));
    }
  }

  fail(
    { id, name, input, note }: Omit<ReadyCall, 'tool' | 'run'>,
    { problem }: AppError,
  ): PastCall {
    const errorText = resultText(describeProblem(problem), note);
    this.outlet.emitData('problem', { toolCallId: id, problem });
    this.outlet.emit({ type: 'tool-output-error', toolCallId: id, errorText });
    return { id, name, input, result: errorText, failed: true };
  }

  /** The page fetches large objects from Redis. Without it, only this response is sure to reach this instance. */
  async deliver(held: HeldData) {
    const { caller, keepsData } = this.setup;
    for (const { key, size } of objectsOf(held)) {
      const isShared = await share(caller.visitor, key);
      const file = keepsData && (!isShared || size < SMALL_BYTES) && findLocal(caller.visitor, key);
      if (file) this.outlet.emitBytes(key, file);
    }
  }

  /** It ends at the deadline even if the tool ignores its signal. */
  #execute(call: ReadyCall, stop: AbortSignal, hasCard: boolean): Promise<ToolResult> {
    stop.throwIfAborted();
    const { caller, canAnswer, keepsData, ...setup } = this.setup;
    const { data, timeZone } = setup;
    const timeoutMs = call.tool.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const deadline = new AbortController();
    const signal = AbortSignal.any([stop, deadline.signal]);
    const timer = startTimer(timeoutMs, () => {
      const { readOnly } = call.tool;
      const { problem } = turnError(readOnly ? 'read-timeout' : 'tool-timeout', {
        values: { seconds: timeoutMs / 1000 },
      });
      deadline.abort(new AppError({ ...problem, mayHaveRun: !readOnly || undefined }));
    });
    const oneAtATime = pLimit(1);
    const ask: ToolContext['ask'] = (question) =>
      oneAtATime(() => {
        timer.pause();
        return askPerson(caller.visitor, this.outlet, call, question, signal).finally(
          () => signal.aborted || timer.resume(),
        );
      });

    const context: RunContext = {
      ...setup,
      ...caller,
      signal,
      hasUnseenRows: data.hasUnseenRows,
      services: chooseServices(getConfig()),
      keepsData: hasCard && keepsData,
      ask: hasCard && canAnswer ? ask : undefined,
      progress: (update) => {
        if (hasCard && !signal.aborted)
          this.outlet.emitData('progress', { ...update, toolCallId: call.id });
      },
      emitData: (name, fields) => {
        if (hasCard && !signal.aborted)
          this.outlet.emitData(name, { ...fields, toolCallId: call.id } as never);
      },
      call: (name, input) =>
        this.call(name, input, signal).catch((error) => {
          if (call.tool.readOnly || !call.tool.approval) throw error;
          // What a tool calls may fail after the tool has done its own part.
          throw new AppError(
            withCaution(turnError('tool-crashed', { detail: toAppError(error).message }).problem),
          );
        }),
      fetch: async (name, input, nextQuery) => this.#fetch(name, input, signal, nextQuery),
      query: async (sql) => parsed(wholeOf(await data.query(sql, timeZone, true, signal))) as Grid,
      file: (name) => data.file(name),
    };
    return traceCall(call, () => untilAborted(call.run(context), signal)).finally(() => {
      timer.pause();
      deadline.abort();
    });
  }
}

/** Throws an error that says what to correct. */
export function checkCall(
  tools: RunnerSetup['tools'],
  call: Pick<ReadyCall, 'id' | 'name' | 'input'>,
): ReadyCall {
  const tool = tools.get(call.name);
  if (!tool) throw requestError('tool-not-offered');
  const checked = tool.check(call.input);
  if (!checked.ok) throw turnError('invalid-arguments', { detail: checked.issues.slice(0, 2000) });
  return {
    id: call.id,
    name: call.name,
    input: checked.input ?? call.input,
    tool,
    run: checked.run,
  };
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
