import type { PostedPart, ProviderMetadata } from '@/lib/core/protocol/chat-request';
import type { CallPart, Part, Reply } from './reply';

/** A reply as the parts of an SDK message. A result's output goes only if `resend` has its key. */
export function toUiParts({ parts, files }: Reply, resend: string[] = []): PostedPart[] {
  const steps = parts.flatMap((part, index) => {
    const startsStep = part.step !== parts[index - 1]?.step;
    return [...(startsStep ? [{ type: 'step-start' }] : []), ...toUiPart(part, resend)];
  });
  return files ? [{ type: 'data-files', data: { files } }, ...steps] : steps;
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
  { state, summary, output, held, loaded, approvalId = '' }: CallPart,
  resend: string[],
): Partial<PostedPart> {
  switch (state) {
    case 'done': {
      const isResent = held && resend.includes(held.key);
      const resultProviderMetadata: ProviderMetadata | undefined = held
        ? { data: isResent ? held : { ...held, value: undefined } }
        : loaded && { tools: { loaded } };
      return {
        state: 'output-available',
        summary,
        ...(isResent && { output }),
        ...(resultProviderMetadata && { resultProviderMetadata }),
      };
    }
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
