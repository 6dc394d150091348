import 'server-only';
import type { PastCall } from '@/lib/core/context/history';
import { batchError } from '@/lib/core/errors/batch';
import type { RowChoice } from '@/lib/core/protocol/batch';
import {
  type BatchRequest,
  type PlannedBatch,
  planBatch,
  targetOf,
} from '@/lib/server/batch/plan-batch';
import { rowRecords } from '@/lib/server/batch/row-records';
import { writeEachRow } from '@/lib/server/batch/write-each-row';
import type { ReadyCall, RunContext } from '@/lib/server/runner/setup';
import type { ToolRunner } from '@/lib/server/runner/tool-runner';
import type { ToolContext } from '@/lib/tools/tool';
import { unavailable } from './approval-records';

/** The rows as they were when the person was asked. */
export async function loadBatch(
  { setup, outlet }: ToolRunner,
  call: ReadyCall,
  approvalId: string,
): Promise<PlannedBatch> {
  const request = call.input as BatchRequest;
  const isHarmless = targetOf(setup, request.tool).approval === 'confirm-only';
  const saved = await rowRecords(setup.caller.visitor, approvalId)
    .load()
    .catch((error) => (isHarmless ? undefined : unavailable(error)));
  if (saved?.isSure && saved.batch.tool.name === request.tool) return saved;
  if (!isHarmless) throw batchError('batch-missing');
  // It is safe to repeat, so an instance that has no record can make the rows again.
  const { batch } = await planBatch(setup, request, outlet.signal);
  return { batch: { ...batch, id: approvalId } };
}

/** Runs rows for the card. After Stop it resolves only once those that were under way are on record. */
export async function runRows(
  runner: ToolRunner,
  call: ReadyCall,
  rows: PlannedBatch & { approvalId: string; choice?: RowChoice; model?: string },
): Promise<PastCall | undefined> {
  let running: Promise<unknown> | undefined;
  async function run(context: ToolContext) {
    running = writeEachRow(runner, context as RunContext, rows);
    const output = await running;
    return { output, forModel: output };
  }
  try {
    if (!rows.choice?.isTrial) return await runner.show({ ...call, run });
    await runner.showProgress({ ...call, run });
  } finally {
    await running?.catch(() => {});
  }
}
