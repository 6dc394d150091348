import type { Message } from '@/lib/client/conversations/thread';
import type { PostedMessage, PostedPart } from '@/lib/core/context/read-history';
import type { CallPart, Part } from './reply';

/** A message in the SDK's shape, with only what the model gets: no reasoning, and short results. */
export function toUiMessage(message: Message): PostedMessage {
  const { id, role } = message;
  if (message.role === 'user') return { id, role, parts: [{ type: 'text', text: message.text }] };

  const parts = message.getReply().parts.flatMap((part, index, all) => {
    const startsStep = part.step !== all[index - 1]?.step;
    return [...(startsStep ? [{ type: 'step-start' }] : []), ...toUiParts(part)];
  });
  return { id, role, parts };
}

function toUiParts(part: Part): PostedPart[] {
  if (part.kind !== 'call') return part.kind === 'text' ? [{ type: 'text', text: part.text }] : [];
  if (part.input === undefined && part.state !== 'failed') return [];
  return [{ type: `tool-${part.name}`, toolCallId: part.id, input: part.input, ...outcome(part) }];
}

function outcome({ state, summary, approvalId = '' }: CallPart): Partial<PostedPart> {
  switch (state) {
    case 'done':
      return { state: 'output-available', output: summary };
    case 'failed':
      return { state: 'output-error', errorText: summary };
    case 'approval':
      return { state: 'approval-requested', approval: { id: approvalId } };
    case 'denied':
      return { state: 'output-denied', approval: { id: approvalId, approved: false } };
    default:
      return {
        state: 'input-available',
        ...(approvalId && { approval: { id: approvalId, approved: true } }),
      };
  }
}
