import { byCreation } from '@/lib/client/conversations/state/branches';
import {
  isMessage,
  questionFiles,
  questionText,
  type ReplyRecord,
} from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import type { QuestionRecord } from '@/lib/core/protocol/stored-records';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { readPins } from './pins';
import { type Rehearsal, type Rehearsals, wentWell } from './rehearsal';

/**
 * For each prompt, its pinned recording, or else the latest good answer to it in the history:
 * rehearsing is just asking. The demo model's answers never stand in for a real model's.
 */
export async function findRehearsals(prompts: string[], demo: boolean): Promise<Rehearsals> {
  const [latest, pins] = await Promise.all([findLatest(prompts, demo), readPins()]);
  const usable = [...pins].filter(
    ([prompt, { events }]) => prompts.includes(prompt) && (demo || !foldEvents(events).demo),
  );
  return new Map([...latest, ...usable]);
}

async function findLatest(prompts: string[], demo: boolean): Promise<[string, Rehearsal][]> {
  const promptsById = new Map<string | null, QuestionRecord>();
  for await (const batch of storage.readMessageBatches()) {
    for (const message of batch.filter(isMessage)) {
      if (message.role === 'user' && prompts.includes(questionText(message)))
        promptsById.set(message.id, message);
    }
  }

  const replies: ReplyRecord[] = [];
  for await (const batch of storage.readMessageBatches()) {
    for (const message of batch.filter(isMessage)) {
      if (
        message.role === 'assistant' &&
        promptsById.has(message.parentId) &&
        isGood(message, demo)
      ) {
        replies.push(message);
      }
    }
  }

  const found = replies
    .sort(byCreation)
    .map(({ id, parentId, events, conversationId }): [string, Rehearsal] => {
      const question = promptsById.get(parentId) as QuestionRecord;
      return [
        questionText(question),
        { replyId: id, events, attached: questionFiles(question), storedIn: conversationId },
      ];
    });
  // An answer that was asked without the prompt's file never replaces one that had it.
  return [...found, ...found.filter(([, { attached }]) => attached?.length)];
}

function isGood({ events }: ReplyRecord, demo: boolean): boolean {
  if (!events.every((event) => event && event.type !== 'error' && event.type !== 'abort'))
    return false;
  const reply = foldEvents(events);
  return wentWell(reply) && reply.demo === demo;
}
