import 'server-only';
import { hash } from 'node:crypto';
import type { LanguageModelV4Message, LanguageModelV4Prompt } from '@ai-sdk/provider';
import type { PastCall, PastStep, PastTurn } from '@/lib/core/context/history';

const CONTINUE =
  'Your answer was cut off. Continue from exactly where it stopped, in the same language, without repeating anything.';

const user = (text: string): LanguageModelV4Message => ({
  role: 'user',
  content: [{ type: 'text', text }],
});

export function writePrompt(
  model: string,
  instructions: string,
  history: PastTurn[],
): LanguageModelV4Prompt {
  const idOf = callIds(model);
  // A question that was stopped or refused would be answered now, or get this one refused as well.
  const asked = history.filter((turn) => turn.steps.length > 0 || turn === history.at(-1));
  const messages = asked.flatMap(({ question, steps }) => [
    user(question),
    ...joinContinuedText(steps).flatMap((step) => stepMessages(step, idOf)),
  ]);
  if (messages.at(-1)?.role === 'assistant') messages.push(user(CONTINUE));
  return [{ role: 'system', content: instructions }, ...messages];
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
): LanguageModelV4Message[] {
  const named = calls.map((call) => ({
    call,
    ids: { toolCallId: idOf(call), toolName: call.name },
  }));
  const answer: LanguageModelV4Message = {
    role: 'assistant',
    content: [
      ...(reasoning ? [{ type: 'reasoning' as const, text: reasoning }] : []),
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
