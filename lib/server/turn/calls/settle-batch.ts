import 'server-only';
import { argumentsOf } from '@/lib/core/protocol/batch';
import { type BatchRequest, isRead, planBatch, targetOf } from '@/lib/server/batch/plan-batch';
import { readEachRow } from '@/lib/server/batch/read-each-row';
import type { ReadyCall, RunContext } from '@/lib/server/runner/setup';
import type { ToolRunner } from '@/lib/server/runner/tool-runner';

/** A `call_for_each` with its rows: whether it must ask, and what it would send, depend on them. */
export async function withRowsPlanned({ setup, outlet }: ToolRunner, call: ReadyCall) {
  const request = call.input as BatchRequest;
  const planned = await planBatch(setup, request, outlet.signal);
  const tool = targetOf(setup, request.tool);
  const { batch } = planned;
  const run: ReadyCall['run'] = async (context) => {
    const output = await readEachRow(context as RunContext, tool, planned);
    return { output, forModel: output };
  };
  return {
    call: { ...call, run },
    batch,
    asks: !isRead(tool),
    sends: tool.sealed ? [] : batch.input.rows.map((_, row) => argumentsOf(batch, row)),
  };
}
