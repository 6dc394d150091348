import { z } from 'zod';
import { providerMetadata } from '@/lib/core/protocol/chat-request';
import type { Thought } from '@/lib/server/models/call-model';
import 'server-only';
import { hash } from 'node:crypto';
import type { LanguageModelV4Message, LanguageModelV4Prompt } from '@ai-sdk/provider';
import type { Attachments, PastCall, PastStep, PastTurn } from '@/lib/core/context/history';
import type { Model } from '@/lib/server/models/catalogue';

const CONTINUE =
  'Go on, in the same language, without repeating anything. If your answer was cut off, continue from exactly where it stopped. If work was left undone, do it now.';

/** As messages of their own, questions with no answer after them would be answered now. */
function asContext(turns: PastTurn[]): string {
  if (turns.length === 0) return '';
  const lines = turns.map(
    ({ question, wasAnswered }) =>
      `- ${JSON.stringify(question)}${wasAnswered ? '' : ' (stopped or failed, and not answered)'}`,
  );
  return `[Note from the app] The user wrote this earlier. Any answers are left out. Heed it as context, but don't answer it unless their new message asks you to.\n${lines.join('\n')}\nTheir new message follows.\n\n`;
}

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
  const unanswered: PastTurn[] = [];
  for (const turn of history) {
    if (turn.attachments) attached.push(turn.attachments);
    if (turn.steps.length === 0 && turn !== history.at(-1)) {
      if (turn.question) unanswered.push(turn);
      continue;
    }
    messages.push(
      user(asContext(unanswered.splice(0)) + turn.question, attached.splice(0), takesImages),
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
  const details = calls.find(({ providerMetadata }) => providerMetadata?.openrouter)
    ?.providerMetadata?.openrouter?.reasoning_details;
  const answer: LanguageModelV4Message = {
    role: 'assistant',
    ...(origin?.model === model &&
      details && { providerOptions: { openaiCompatible: { reasoning_details: details } } }),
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
