import { getThread } from './chat-store';
import { tellOtherTabs } from './other-tabs';

/** Stops what this tab is receiving for a conversation. */
export function stopOwnReplies(conversationId: string) {
  for (const message of getThread(conversationId)?.messages ?? []) {
    if (message.role !== 'assistant' || !message.connection) continue;
    message.connection.abort();
    if (message.getReply().status === 'streaming') message.note({ type: 'abort' });
  }
}

export function stopReplies(conversationId: string) {
  stopOwnReplies(conversationId);
  tellOtherTabs('stop', conversationId);
}
