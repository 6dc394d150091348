import { getThread } from './chat-store';
import { tellOtherTabs } from './other-tabs';
import { STOP, stopOnServer } from './receive-turn';

export function stopOwnReplies(conversationId: string) {
  for (const message of getThread(conversationId)?.messages ?? []) {
    if (message.role !== 'assistant' || message.getReply().status !== 'streaming') continue;
    const { record, connection } = message;
    if (record.resume) stopOnServer(record.resume.turnId);
    record.resume = undefined;
    connection?.abort(STOP);
    message.note({ type: 'abort' });
  }
}

export function stopReplies(conversationId: string) {
  stopOwnReplies(conversationId);
  tellOtherTabs('stop', conversationId);
}
