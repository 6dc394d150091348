import { isReadable } from './backup-file';
import {
  type Conversation,
  isAhead,
  isConversation,
  type MessageRecord,
  type StoredConversation,
} from './records';

/** What to write for an imported conversation, given the records stored under the same ids. */
export function mergeImported(
  { conversation, messages }: StoredConversation,
  stored: Conversation | undefined,
  storedMessages: (MessageRecord | undefined)[],
) {
  const news = messages.filter((message, index) => isNews(message, storedMessages[index]));
  if (!stored || !isConversation(stored)) return { conversation, news, outcome: 'added' } as const;
  const changed = news.length > 0 || conversation.editedAt > stored.editedAt;
  const outcome = changed ? 'updated' : 'unchanged';
  return { conversation: newest(stored, conversation), news, outcome } as const;
}

function isNews(imported: MessageRecord, stored?: MessageRecord): boolean {
  if (!stored || !isReadable(stored)) return true;
  return (
    imported.role === 'assistant' &&
    stored.role === 'assistant' &&
    imported.conversationId === stored.conversationId &&
    isAhead(imported, stored)
  );
}

function newest(stored: Conversation, imported: Conversation): Conversation {
  const { activeAt, branchId } = imported.activeAt > stored.activeAt ? imported : stored;
  return { ...(imported.editedAt > stored.editedAt ? imported : stored), activeAt, branchId };
}
