import 'server-only';
import type { PastCall } from '@/lib/core/context/history';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { Turn } from '../running/turn';
import type { ReadyCall } from '../running/turn-plan';
import { newApprovalId } from './approval-id';
import { storeApproval } from './pending-approvals';
import { failCall } from './run-tool';

/** The call then waits for a later request, and has no result unless it couldn't be asked about. */
export async function askApproval(turn: Turn, call: ReadyCall): Promise<PastCall | undefined> {
  const { id: toolCallId, name: toolName, input, tool } = call;
  const approvalId = newApprovalId(input);
  try {
    if (tool.approval === 'required') await storeApproval(turn.owner, approvalId, toolName);
    // Sent together, or the card would say for a moment that the tool is running.
    turn.emit({ type: 'tool-input-available', toolCallId, toolName, input });
    turn.emit({ type: 'tool-approval-request', toolCallId, approvalId });
  } catch (error) {
    turn.emit({ type: 'tool-input-available', toolCallId, toolName, input });
    return failCall(turn, call, toAppError(error));
  }
}
