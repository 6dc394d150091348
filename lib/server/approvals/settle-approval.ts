import type { AskedAbout } from '@/lib/core/protocol/approvals';
import { CALL_FOR_EACH } from '@/lib/core/protocol/limits';
import type { Caller } from '@/lib/core/protocol/user';
import { recordRefusal } from '@/lib/server/audit/audit-trail';
import type { Tool } from '@/lib/tools/tool';
import type { ApprovalRecord } from './approval-records';
import { approvalOf, unavailable } from './approval-records';
import { withRows } from './settle-rows';
import type { Truth } from './truth';
import { truthOf } from './truth';

type Asker = Caller & { conversation?: string };

/**
 * Declines a call if that is asked for and it still waits. Resolves with what became of it, or with
 * nothing while it can be approved. Only the server's record can say that it did not run.
 */
export async function settleApproval(
  caller: Asker,
  call: AskedAbout,
  tool: Tool | undefined,
): Promise<Truth | undefined> {
  const truth = await settleCall(caller, call, tool);
  return call.toolName === CALL_FOR_EACH
    ? withRows(caller.visitor, call, truth).catch(unavailable)
    : truth;
}

async function settleCall(
  { visitor, user, conversation }: Asker,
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
    return settleCall({ visitor, user, conversation }, call, tool);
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
