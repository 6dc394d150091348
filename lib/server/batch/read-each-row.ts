import 'server-only';
import { argumentsOf } from '@/lib/core/protocol/batch';
import { toolFailure } from '@/lib/server/runner/failure';
import type { RunContext } from '@/lib/server/runner/setup';
import type { Tool } from '@/lib/tools/tool';
import { batchResult, type RowResult, readRowResult } from './batch-result';
import { paceRows } from './pace-rows';
import type { PlannedBatch } from './plan-batch';
import { reportRows } from './report-rows';

const MAX_CHARACTERS = 30e6;
const DEFAULT_CONCURRENCY = 4;
/** A card needs only enough to tell the rows apart. */
const SHOWN_CONTEXT = 2;

export const paceOf = ({ source }: Tool, { signal, deadline = Infinity }: RunContext) => ({
  concurrency: source?.concurrency ?? DEFAULT_CONCURRENCY,
  signal,
  deadline,
});

export const explainRow = ({ message }: Error) => message.slice(0, 300);

/** Calls a tool that only reads for every row, again after a wait where it is busy. */
export async function readEachRow(context: RunContext, tool: Tool, planned: PlannedBatch) {
  const { batch } = planned;
  const { name } = tool.spec;
  const shown = batch.input.rows.map(({ own, context: cells }) => ({
    own,
    context: cells.slice(0, SHOWN_CONTEXT),
  }));
  context.emitData('batch', {
    batch: {
      ...batch,
      context: batch.context.slice(0, SHOWN_CONTEXT),
      input: { ...batch.input, rows: shown },
    },
  });
  const report = reportRows(context);
  const results = new Map<number, RowResult>();
  let characters = 0;
  for (const [row, detail] of Object.entries(batch.faults))
    report.set(row, { state: 'failed', detail });

  const valid = [...batch.input.rows.keys()].filter((row) => !(row in batch.faults));
  const stopped = await paceRows(valid, paceOf(tool, context), async (row, isLastTry) => {
    if (characters > MAX_CHARACTERS) throw new Error('The results have reached 30 MB.');
    const input = argumentsOf(batch, row);
    try {
      const result = readRowResult(tool, input, await context.fetch(name, input));
      characters += result.characters;
      results.set(row, result);
      report.set(row, { state: 'done' });
    } catch (thrown) {
      context.signal.throwIfAborted();
      const error = toolFailure({ name, tool }, thrown);
      if (isLastTry(error)) report.set(row, { state: 'failed', detail: explainRow(error) });
      return error;
    }
  });
  report.flush('ended');
  return batchResult(planned, report.states, results, stopped);
}
