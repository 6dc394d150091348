import { asText } from '@/lib/core/json/parse-json';
import type { PostedMessage, PostedPart } from '@/lib/core/protocol/chat-request';
import { splitImages } from '@/lib/core/protocol/result-images';
import {
  type Attachments,
  MAX_RESULT_TOKENS,
  type PastCall,
  type PastStep,
  type PastTurn,
} from './history';
import { capResult, withNote } from './notes';

const MAY_HAVE_RUN =
  'This call was interrupted before its result arrived. It may or may not have run. If it changes anything, check or ask the user before calling it again.';
export const DECLINED = 'The user declined this call, so it did not run.';

export function readHistory(
  messages: PostedMessage[],
  attached?: Map<PostedMessage, Attachments>,
): PastTurn[] {
  const turns: PastTurn[] = [];
  for (const message of messages) {
    const { id, role, parts } = message;
    if (role === 'user')
      turns.push({
        messageId: id,
        question: textOf(parts),
        attachments: attached?.get(message),
        steps: [],
      });
    else turns.at(-1)?.steps.push(...readSteps(parts));
  }
  return turns;
}

export function resultText(result: unknown, note?: string): string {
  const text = asText(result);
  const told = text.trim() ? text : '(empty result)';
  return capResult(note ? withNote(told, note) : told, MAX_RESULT_TOKENS);
}

export function toolNameOf(part: PostedPart): string | undefined {
  if (part.type === 'dynamic-tool') return part.toolName;
  return part.type.startsWith('tool-') ? part.type.slice('tool-'.length) : undefined;
}

function textOf(parts: PostedPart[], type = 'text'): string {
  return parts.flatMap((part) => (part.type === type ? (part.text ?? []) : [])).join('\n');
}

function readSteps(parts: PostedPart[]): PastStep[] {
  const groups: PostedPart[][] = [[]];
  for (const part of parts) {
    if (part.type === 'step-start') groups.push([]);
    else groups.at(-1)?.push(part);
  }
  return groups
    .map((group) => ({
      text: textOf(group),
      reasoning: textOf(group, 'reasoning'),
      calls: group.flatMap(readCall),
    }))
    .filter((step) => step.text.trim() || step.calls.length > 0);
}

function readCall(part: PostedPart): PastCall[] {
  const name = toolNameOf(part);
  // A call whose arguments never ended can't have run, so the model need not hear of it.
  if (!name || !part.toolCallId || part.state === 'input-streaming') return [];
  const input = typeof part.input === 'object' && part.input !== null ? part.input : {};
  const failed = part.state !== 'output-available';
  // The SDK's client files a refused call's metadata under its result.
  const providerMetadata = part.callProviderMetadata ?? part.resultProviderMetadata;
  const result = resultText(outcomeOf(part));
  const listed = part.resultProviderMetadata?.tools?.loaded;
  const loaded = Array.isArray(listed) ? listed.map(String) : undefined;
  return [{ id: part.toolCallId, name, input, result, failed, loaded, providerMetadata }];
}

function outcomeOf({ state, summary, output, errorText, approval }: PostedPart): unknown {
  if (state === 'output-available') return summary ?? splitImages(output).rest;
  if (state === 'output-error') return errorText;
  const declined = state === 'output-denied' || approval?.approved === false;
  if (!declined) return MAY_HAVE_RUN;
  return approval?.reason ? `${DECLINED} Their reason: ${approval.reason}` : DECLINED;
}
