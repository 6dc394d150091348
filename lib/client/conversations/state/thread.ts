import type { LiveReply } from '@/lib/client/reply/live-reply';
import type { StoredConversation } from '@/lib/client/storage/records';
import type { Conversation, QuestionRecord } from '@/lib/core/protocol/stored-records';

export type Message = QuestionRecord | LiveReply;

/** A conversation that is open in this tab. Its messages are in order of creation. */
export interface Thread {
  conversation: Conversation;
  messages: Message[];
  /** How many of its stored messages could not be read. */
  damaged: number;
}

export function toStored({ conversation, messages }: Thread): StoredConversation {
  return {
    conversation,
    messages: messages.map((message) => (message.role === 'user' ? message : message.record)),
  };
}
