import { z } from 'zod';
import { providerMetadata } from '@/lib/core/protocol/chat-request';
import type { Thought } from '@/lib/server/models/call-model';
import 'server-only';
import { hash } from 'node:crypto';
import type { LanguageModelV4Message, LanguageModelV4Prompt } from '@ai-sdk/provider';
import type { Attachments, PastCall, PastStep, PastTurn } from '@/lib/core/context/history';
import type { Model } from '@/lib/server/models/catalogue';

const CONTINUE =
  'Your answer was cut off. Continue from exactly where it stopped, in the same language, without repeating anything.';

/** As a message of its own, a question that was stopped or failed would be answered now. */
const asContext = (question: string) =>
  `[Note from the app] The user wrote this earlier, and it was stopped or failed. Act on it only if their new message refers to it: ${JSON.stringify(question)}\nTheir new message follows.`;

const signedThoughts = z.array(z.object({ text: z.string(), providerOptions: providerMetadata }));

function user(text: string, attached: Attachments[], takesImages: boolean): LanguageModelV4Message {
  const descriptions = attached.map(({ description }) => description).join('');
  const all = attached.flatMap((one) => one.images);
  const images = (takesImages ? all : []).map(({ mediaType, read }) => ({
    type: 'file' as const,
    mediaType,
    data: { type: 'data' as const, data: read() },
  }));
  const unseen = all.length > images.length ? "You can't see the images.\n\n" : '';
  return {
    role: 'user',
    content: [{ type: 'text', text: descriptions + unseen + text }, ...images],
  };
}

export function writePrompt(
  { language, takesImages }: Model,
  instructions: string,
  history: PastTurn[],
): LanguageModelV4Prompt {
  const idOf = callIds(language.modelId);
  const messages: LanguageModelV4Prompt = [{ role: 'system', content: instructions }];
  const attached: Attachments[] = [];
  const unanswered: string[] = [];
  for (const turn of history) {
    if (turn.attachments) attached.push(turn.attachments);
    if (turn.steps.length === 0 && turn !== history.at(-1)) {
      if (turn.question) unanswered.push(asContext(turn.question));
      continue;
    }
    messages.push(
      user([...unanswered.splice(0), turn.question].join('\n\n'), attached.splice(0), takesImages),
      ...joinContinuedText(turn.steps).flatMap((step) =>
        stepMessages(step, idOf, language.modelId),
      ),
    );
  }
  if (messages.at(-1)?.role === 'assistant') messages.push(user(CONTINUE, [], takesImages));
  return messages;
}

/**
 * A model gets its own ids back, as Mistral and Kimi need. Another model's, and one that it has used
 * twice, become nine letters and digits, which every provider takes.
 */
function callIds(model: string) {
  const used = new Set<string>();
  return ({ id, providerMetadata }: PastCall): string => {
    const { model: author, callId } = providerMetadata?.origin ?? {};
    const isOwn = author === model && typeof callId === 'string' && !used.has(callId);
    const given = isOwn ? callId : hash('sha256', `${used.size} ${id}`).slice(0, 9);
    used.add(given);
    return given;
  };
}

/** A step with no calls that is followed by another was cut off, and the next one carries on. */
function joinContinuedText(steps: PastStep[]): PastStep[] {
  const joined: PastStep[] = [];
  for (const step of steps) {
    const cutOff = joined.at(-1)?.calls.length === 0 ? joined.pop() : undefined;
    joined.push({ ...step, text: (cutOff?.text ?? '') + step.text });
  }
  return joined;
}

function stepMessages(
  { text, reasoning, calls }: PastStep,
  idOf: (call: PastCall) => string,
  model: string,
): LanguageModelV4Message[] {
  const named = calls.map((call) => ({
    call,
    ids: { toolCallId: idOf(call), toolName: call.name },
  }));
  const origin = calls[0]?.providerMetadata?.origin;
  const signed =
    origin?.model === model ? signedThoughts.safeParse(origin.thoughts).data : undefined;
  const thoughts: Thought[] = signed ?? (reasoning ? [{ text: reasoning }] : []);
  const answer: LanguageModelV4Message = {
    role: 'assistant',
    content: [
      ...thoughts.map((thought) => ({ type: 'reasoning' as const, ...thought })),
      ...(text.trim() ? [{ type: 'text' as const, text }] : []),
      ...named.map(({ call, ids }) => ({
        type: 'tool-call' as const,
        ...ids,
        input: call.input,
        providerOptions: providersOwn(call),
      })),
    ],
  };
  const results: LanguageModelV4Message = {
    role: 'tool',
    content: named.map(({ call, ids }) => ({
      type: 'tool-result',
      ...ids,
      output: { type: call.failed ? 'error-text' : 'text', value: call.result },
    })),
  };
  return calls.length > 0 ? [answer, results] : [answer];
}

/** A client posts this, and the SDK would copy what is under `openaiCompatible` into the request. */
function providersOwn({ providerMetadata = {} }: PastCall) {
  const { origin: _, openaiCompatible: __, ...own } = providerMetadata;
  return own;
}
