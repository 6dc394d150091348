import { byCreation } from '@/lib/client/conversations/state/branches';
import type { Recording } from '@/lib/client/replay/recording';
import { isMessage, questionText, type ReplyRecord } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { callsOf } from '@/lib/core/reply/reply';

/**
 * For each prompt, the latest good answer to it in the history: rehearsing is just asking. The
 * demo model's answers never stand in for a real model's.
 */
export async function findRehearsals(prompts: string[], demo: boolean) {
  const promptsById = new Map<string | null, string>();
  for await (const batch of storage.readMessageBatches()) {
    for (const message of batch.filter(isMessage)) {
      if (message.role === 'user' && prompts.includes(questionText(message)))
        promptsById.set(message.id, questionText(message));
    }
  }

  const replies: ReplyRecord[] = [];
  for await (const batch of storage.readMessageBatches()) {
    for (const message of batch.filter(isMessage)) {
      if (
        message.role === 'assistant' &&
        promptsById.has(message.parentId) &&
        wentWell(message, demo)
      ) {
        replies.push(message);
      }
    }
  }

  return new Map(
    replies.sort(byCreation).map(({ parentId, events }): [string, Recording] => {
      const question = promptsById.get(parentId) ?? '';
      return [question, { title: question, turns: [{ question, events }] }];
    }),
  );
}

function wentWell({ events }: ReplyRecord, demo: boolean): boolean {
  if (!events.every((event) => event && event.type !== 'error' && event.type !== 'abort'))
    return false;
  const reply = foldEvents(events);
  return (
    reply.status === 'done' &&
    reply.demo === demo &&
    callsOf(reply).every(({ state }) => state !== 'failed')
  );
}
