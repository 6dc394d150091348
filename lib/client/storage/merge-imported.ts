import type { Conversation } from '@/lib/core/protocol/stored-records';
import { isReadable } from '@/lib/core/protocol/stored-records';
import { differingFields, withNewerEdits } from './edits';
import type { MessageRecord, StoredConversation } from './records';
import { isAhead, isConversation } from './records';

/** What to write for an imported conversation, given the records stored under the same ids. */
export function mergeImported(
  { conversation, messages }: StoredConversation,
  stored: Conversation | undefined,
  storedMessages: (MessageRecord | undefined)[],
) {
  const news = messages.filter((message, index) => isNews(message, storedMessages[index]));
  if (!stored || !isConversation(stored)) return { conversation, news, outcome: 'added' } as const;
  const { activeAt, branchId } = conversation.activeAt > stored.activeAt ? conversation : stored;
  const merged = { ...withNewerEdits(stored, conversation), activeAt, branchId };
  const changed = news.length > 0 || differingFields(stored, merged).length > 0;
  return { conversation: merged, news, outcome: changed ? 'updated' : 'unchanged' } as const;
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
