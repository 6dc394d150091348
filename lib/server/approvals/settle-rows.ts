import 'server-only';
import type { AskedAbout } from '@/lib/core/protocol/approvals';
import type { RowStates } from '@/lib/core/protocol/batch';
import type { TurnChunk } from '@/lib/core/protocol/turn-event';
import { countOutcomes } from '@/lib/server/batch/batch-result';
import { rowRecords } from '@/lib/server/batch/row-records';
import { type Truth, truthOf } from './truth';

/** A batch's truth is its rows'. One that was declined or cut off may have run some, and says which. */
export async function withRows(
  visitor: string,
  call: AskedAbout,
  truth: Truth | undefined,
): Promise<Truth | undefined> {
  const { approvalId, toolCallId, rowsSeen } = call;
  const records = rowRecords(visitor, approvalId);
  const { version, isRunning } = await records.version();
  const saved = version === rowsSeen ? undefined : await records.load();
  if (!saved) return rowsSeen ? undefined : truth;

  const { batch, isSure } = saved;
  const rows: RowStates =
    version === 'new' ? {} : await records.readStates(batch.input.rows.length);
  const wasDeclined = truth?.outcome === 'denied' || truth?.outcome === 'passed-over';
  if (!isSure && !(wasDeclined && version === 'new')) {
    for (const row of batch.input.rows.keys()) rows[row] ??= { state: 'unknown' };
  }
  const known: TurnChunk = {
    type: 'data-rows',
    data: { toolCallId, rows, version },
    transient: true,
  };
  if (!truth || rowsSeen) return { outcome: 'waits', told: '', chunks: [known] };
  if (wasDeclined && Object.keys(rows).length === 0) return truth;

  const told = countOutcomes(batch, rows);
  const ended = truthOf(
    call,
    isRunning
      ? { outcome: 'running', time: Date.now() }
      : { outcome: 'done', time: 0, told, output: { summary: told } },
  );
  return { ...ended, chunks: [known, ...ended.chunks] };
}
