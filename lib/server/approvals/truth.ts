import { DECLINED } from '@/lib/core/context/read-history';
import type { Problem } from '@/lib/core/errors/app-error';
import { describeProblem } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import type { AskedAbout } from '@/lib/core/protocol/approvals';
import type { TurnChunk } from '@/lib/core/protocol/turn-event';
import type { Verdict } from './approval-records';

/** No turn lasts longer. */
const RUNNING_MS = 5 * 60_000;

/** What really became of a call, as the events that show it and as the model is told. */
export interface Truth {
  chunks: TurnChunk[];
  told: string;
  outcome: Verdict['outcome'] | 'waits';
}

export function truthOf(
  { toolCallId, toolName }: Pick<AskedAbout, 'toolCallId' | 'toolName'>,
  verdict?: Verdict,
): Truth {
  const { outcome = 'unknown', input, output = null, told = '', time = 0 } = verdict ?? {};
  if (outcome === 'denied' || outcome === 'passed-over') {
    return { outcome, told: DECLINED, chunks: [{ type: 'tool-output-denied', toolCallId }] };
  }
  const approved: TurnChunk[] = input
    ? [{ type: 'tool-input-available', toolCallId, toolName, input }]
    : [];
  if (outcome === 'done') {
    const chunks: TurnChunk[] = [
      { type: 'data-summary', data: { toolCallId, text: told }, transient: true },
      {
        type: 'tool-output-available',
        toolCallId,
        output,
        providerMetadata: { told: { text: told } },
      },
    ];
    return { outcome, told, chunks: [...approved, ...chunks] };
  }

  const mayStillRun = outcome === 'running' && Date.now() - time < RUNNING_MS;
  const code = !verdict ? 'approval-missing' : mayStillRun ? 'outcome-pending' : 'outcome-unknown';
  const problem: Problem = verdict?.problem ?? { ...approvalError(code).problem, mayHaveRun: true };
  const errorText = describeProblem(problem);
  const chunks: TurnChunk[] = [
    { type: 'data-problem', data: { toolCallId, problem }, transient: true },
    { type: 'tool-output-error', toolCallId, errorText },
  ];
  return { outcome, told: errorText, chunks: [...approved, ...chunks] };
}
