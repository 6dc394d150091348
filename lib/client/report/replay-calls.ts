import type { HeldFile } from '@/lib/core/protocol/held-data';
import type { TurnChunk, TurnEvent } from '@/lib/core/protocol/turn-event';
import type { CallPart } from '@/lib/core/reply/reply';
import { stepId } from '@/lib/core/report/report';

/** The events of a reply that holds only these finished calls, as a run of a report does. */
export function replayCalls(calls: CallPart[], files: HeldFile[] = []): TurnEvent[] {
  const ofCall = (call: CallPart, index: number) => {
    const { name: toolName, spec, input, output, summary, held, batch } = call;
    const toolCallId = stepId(index);
    return [
      spec && { type: 'data-tool', data: spec },
      { type: 'tool-input-start', toolCallId, toolName },
      { type: 'tool-input-available', toolCallId, toolName, input },
      batch && { type: 'data-batch', data: { toolCallId, batch } },
      summary && { type: 'data-summary', data: { toolCallId, text: summary } },
      {
        type: 'tool-output-available',
        toolCallId,
        output,
        providerMetadata: held && { data: held },
      },
    ];
  };
  const chunks = [
    { type: 'start' },
    { type: 'data-own', data: {} },
    files[0] && { type: 'data-files', data: { files } },
    { type: 'start-step' },
    ...calls.flatMap(ofCall),
    { type: 'finish-step' },
    { type: 'finish', finishReason: 'stop' },
  ];
  return chunks.flatMap((chunk) => (chunk ? { ...(chunk as TurnChunk), at: 0 } : []));
}
