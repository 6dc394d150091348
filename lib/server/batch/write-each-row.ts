import 'server-only';
import { isDeepStrictEqual } from 'node:util';
import { nanoid } from 'nanoid';
import { resultText } from '@/lib/core/context/read-history';
import {
  argumentsOf,
  type RowChoice,
  type RowState,
  tickedAtFirst,
} from '@/lib/core/protocol/batch';
import { boundValue } from '@/lib/core/protocol/bound-value';
import { recordApproval } from '@/lib/server/audit/audit-trail';
import { toAppError } from '@/lib/server/http/to-app-error';
import { outcomeOf, toolFailure } from '@/lib/server/runner/failure';
import type { RunContext } from '@/lib/server/runner/setup';
import { checkCall, type ToolRunner } from '@/lib/server/runner/tool-runner';
import { tidyInput } from '@/lib/tools/define-tool';
import { batchResult, type RowResult, readRowResult } from './batch-result';
import { paceRows } from './pace-rows';
import { type PlannedBatch, targetOf } from './plan-batch';
import { explainRow, paceOf } from './read-each-row';
import { reportRows } from './report-rows';
import { HEARTBEAT_MS, rowRecords } from './row-records';

const MAX_CHARACTERS = 30e6;
const MAX_TRIED_CHARACTERS = 100_000;
const MAX_TRIED_ROWS = 100;

export interface ApprovedRows extends PlannedBatch {
  approvalId: string;
  /** Without one, as from a stock client, the rows that start ticked. */
  choice?: RowChoice;
  model?: string;
}

/** Runs the chosen rows, each at most once. Stop starts no more of them, and lets those that are under way end. */
export async function writeEachRow(
  runner: ToolRunner,
  context: RunContext,
  { approvalId, choice, model, ...planned }: ApprovedRows,
) {
  const { batch } = planned;
  const { caller, conversation, tools } = runner.setup;
  const tool = targetOf(runner.setup, batch.tool.name);
  const { name } = tool.spec;
  const records = rowRecords(caller.visitor, approvalId);
  const report = reportRows(context);
  const results = new Map<number, RowResult>();
  let characters = 0;

  await records.touch(true);
  const known = await records.readStates(batch.input.rows.length);
  const isDue = (row: number) =>
    known[row]
      ? known[row].state === 'failed' && choice?.attempts?.[row] === (known[row].attempt ?? 0) + 1
      : row < batch.input.rows.length;
  const due = [...new Set(choice?.rows ?? tickedAtFirst(batch))].filter(isDue);
  for (const [row, state] of Object.entries(known)) report.set(row, state);
  for (const row of due) report.set(row, { state: 'waiting' });

  function checkRow(input: unknown) {
    const call = checkCall(tools, { id: nanoid(), name, input });
    const tidy = tidyInput(tool, input);
    if (isDeepStrictEqual(tidy, input)) return call;
    throw new Error(`The tool reads these values as ${JSON.stringify(tidy)}. Enter them so.`);
  }

  async function runRow(row: number) {
    const [proposed, input] = [argumentsOf(batch, row), argumentsOf(batch, row, choice)];
    let call: ReturnType<typeof checkRow>;
    try {
      call = checkRow(input);
    } catch (error) {
      return void report.set(row, { state: 'not-run', detail: explainRow(error as Error) });
    }
    const base = {
      attempt: known[row] && choice?.attempts?.[row],
      input: isDeepStrictEqual(input, proposed) ? undefined : input,
    };
    // Whatever happens to the claim, the row can no longer be said not to have run.
    report.states[row] = { ...base, state: 'unknown' };
    if (!(await records.claim(row, { ...base, state: 'unknown' }))) return undefined;
    async function end(state: RowState['state'], detail?: string) {
      await records.conclude(row, { ...base, state, detail });
      report.set(row, { ...base, state, detail });
    }

    const entry = {
      visitor: caller.visitor,
      email: caller.user?.email,
      conversation,
      turn: runner.outlet.id,
      model,
      tool: name,
    };
    const audit = await recordApproval({ ...entry, proposed, approved: input }).catch(
      async (error) => {
        await end('failed', explainRow(toAppError(error)));
        throw error;
      },
    );
    const ending = await runner.runToEnd(call).then(
      (result) => ({ result }),
      (thrown) => ({ error: toolFailure(call, thrown) }),
    );
    if ('error' in ending) {
      const outcome = outcomeOf(ending.error.problem);
      await end(outcome === 'unknown' ? outcome : 'failed', explainRow(ending.error));
      await audit(outcome, ending.error.message);
      return ending.error;
    }
    await end('done');
    const result = readRowResult(tool, input, ending.result);
    characters += result.characters;
    if (characters < MAX_CHARACTERS) results.set(row, result);
    if (choice?.isTrial && result.characters < MAX_TRIED_CHARACTERS)
      await records.keepResult(row, result);
    await audit(
      'done',
      resultText(boundValue(result.isList ? result.items : result.items[0], 100, 1000).value),
    );
  }

  let beat: Promise<unknown> | undefined;
  const heartbeat = setInterval(() => {
    beat = records.touch(true).catch(() => {});
  }, HEARTBEAT_MS);
  const stopped = await paceRows(due, paceOf(tool, context), runRow);
  clearInterval(heartbeat);
  await beat;

  // Another device may have run rows meanwhile.
  const version = await records.touch(false).catch(() => undefined);
  const recorded = await records.readStates(batch.input.rows.length).catch(() => undefined);
  for (const row of batch.input.rows.keys()) {
    const [own, stored] = [report.states[row], recorded?.[row]];
    const isOurs = own && own.state !== 'waiting' && own.state !== 'unknown';
    if (!isOurs && (stored ?? own)) report.set(row, (stored ?? own) as RowState);
  }
  report.flush(recorded && version);
  const earlier = Object.keys(known)
    .map(Number)
    .filter((row) => known[row]?.state === 'done')
    .slice(0, MAX_TRIED_ROWS);
  for (const [at, result] of (await records.readResults(earlier)).entries())
    if (result) results.set(earlier[at] as number, result);
  return batchResult(planned, report.states, results, stopped);
}
