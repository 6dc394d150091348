import type { PostedPart } from '@/lib/core/protocol/chat-request';
import type { CallPart, Part, Reply } from './reply';

/** A reply as the parts of an SDK message, with only what the model gets: results are the short ones. */
export function toUiParts({ parts }: Reply): PostedPart[] {
  return parts.flatMap((part, index) => {
    const startsStep = part.step !== parts[index - 1]?.step;
    return [...(startsStep ? [{ type: 'step-start' }] : []), ...toUiPart(part)];
  });
}

function toUiPart(part: Part): PostedPart[] {
  if (part.kind !== 'call') return [{ type: part.kind, text: part.text }];
  if (part.input === undefined && part.state !== 'failed') return [];
  const { id: toolCallId, input, providerMetadata: callProviderMetadata } = part;
  return [{ type: `tool-${part.name}`, toolCallId, input, callProviderMetadata, ...outcome(part) }];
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
