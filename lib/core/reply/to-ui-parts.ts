import type { PostedPart } from '@/lib/core/protocol/chat-request';
import type { CallPart, Part, Reply } from './reply';

/** A reply as the parts of an SDK message. A result goes whole only if `resend` has its key. */
export function toUiParts({ parts }: Reply, resend: string[] = []): PostedPart[] {
  return parts.flatMap((part, index) => {
    const startsStep = part.step !== parts[index - 1]?.step;
    return [...(startsStep ? [{ type: 'step-start' }] : []), ...toUiPart(part, resend)];
  });
}

function toUiPart(part: Part, resend: string[]): PostedPart[] {
  if (part.kind !== 'call') return [{ type: part.kind, text: part.text }];
  if (part.input === undefined && part.state !== 'failed') return [];
  const { id: toolCallId, input, providerMetadata: callProviderMetadata } = part;
  return [
    {
      type: `tool-${part.name}`,
      toolCallId,
      input,
      callProviderMetadata,
      ...outcome(part, resend),
    },
  ];
}

function outcome(
  { state, summary, output, held, approvalId = '' }: CallPart,
  resend: string[],
): Partial<PostedPart> {
  switch (state) {
    case 'done':
      if (!held) return { state: 'output-available', summary };
      return resend.includes(held.key)
        ? { state: 'output-available', summary, output, resultProviderMetadata: { data: held } }
        : {
            state: 'output-available',
            summary,
            resultProviderMetadata: { data: { ...held, value: undefined } },
          };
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
