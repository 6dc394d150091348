import { DECLINED } from '@/lib/core/context/read-history';
import type { Problem } from '@/lib/core/errors/app-error';
import { describeProblem } from '@/lib/core/errors/app-error';
import { approvalError } from '@/lib/core/errors/approval';
import type { AskedAbout } from '@/lib/core/protocol/approvals';
import type { TurnChunk } from '@/lib/core/protocol/turn-event';
import type { Caller } from '@/lib/core/protocol/user';
import { recordRefusal } from '@/lib/server/audit/audit-trail';
import type { Tool } from '@/lib/tools/tool';
import type { ApprovalRecord, Verdict } from './approval-records';
import { approvalOf } from './approval-records';

/** No turn lasts longer. */
const RUNNING_MS = 5 * 60_000;

/** What really became of a call, as the events that show it and as the model is told. */
export interface Truth {
  chunks: TurnChunk[];
  told: string;
  outcome: Verdict['outcome'];
}

/**
 * Declines a call if that is asked for and it still waits. Resolves with what became of it, or with
 * nothing while it can be approved. Only the server's record can say that it did not run.
 */
export async function settleApproval(
  { visitor, user, conversation }: Caller & { conversation?: string },
  call: AskedAbout,
  tool: Tool | undefined,
): Promise<Truth | undefined> {
  const approval = approvalOf(visitor, call.approvalId);
  const isHarmless = tool?.approval === 'confirm-only';
  const { proposal, verdict, waits } = await approval
    .read()
    .catch((error) => (isHarmless ? ({} as ApprovalRecord) : Promise.reject(error)));
  if (verdict) return truthOf(call, verdict);
  const { decline: outcome } = call;
  // A form with no record may stay until somebody uses it, as it can run nothing.
  if (!outcome) return waits || isHarmless || !call.wasApproved ? undefined : truthOf(call);
  if (!waits || !proposal) return truthOf(call, isHarmless ? { outcome, time: 0 } : undefined);

  if (!(await approval.decide({ outcome })))
    return settleApproval({ visitor, user, conversation }, call, tool);
  await recordRefusal(
    { visitor, email: user?.email, conversation, turn: '', ...proposal },
    outcome,
  );
  const truth = truthOf(call, { outcome, time: 0 });
  if (outcome === 'denied')
    truth.chunks.unshift({
      type: 'data-decided',
      data: { toolCallId: call.toolCallId },
      transient: true,
    });
  return truth;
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
