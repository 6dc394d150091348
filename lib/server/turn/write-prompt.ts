import 'server-only';
import type { ModelMessage } from 'ai';
import type { PastStep, PastTurn } from '@/lib/core/context/history';

const CONTINUE =
  'Your answer was cut off. Continue from exactly where it stopped, in the same language, without repeating anything.';

export function toModelMessages(history: PastTurn[]): ModelMessage[] {
  const messages = history.flatMap(({ question, steps }): ModelMessage[] => [
    { role: 'user', content: question },
    ...joinContinuedText(steps).flatMap(stepMessages),
  ]);
  if (messages.at(-1)?.role === 'assistant') messages.push({ role: 'user', content: CONTINUE });
  return messages;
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

function stepMessages({ text, calls }: PastStep): ModelMessage[] {
  if (calls.length === 0) return [{ role: 'assistant', content: text }];
  return [
    {
      role: 'assistant',
      content: [
        ...(text.trim() ? [{ type: 'text' as const, text }] : []),
        ...calls.map(({ id, name, input }) => ({
          type: 'tool-call' as const,
          toolCallId: id,
          toolName: name,
          input,
        })),
      ],
    },
    {
      role: 'tool',
      content: calls.map(({ id, name, result, failed }) => ({
        type: 'tool-result',
        toolCallId: id,
        toolName: name,
        output: { type: failed ? 'error-text' : 'text', value: result },
      })),
    },
  ];
}
