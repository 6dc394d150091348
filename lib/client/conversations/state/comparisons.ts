import type { LiveReply } from '@/lib/client/reply/live-reply';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { type ChatState, chatStore } from './chat-store';
import type { Message } from './thread';

/** The ids of the replies that `replyId` was last compared with, and its own, in order. */
export function columnsOf(messages: Message[] = [], replyId: string): string[] {
  const latest = messages.findLast(
    (one): one is LiveReply => one.role === 'assistant' && !!one.record.columns?.includes(replyId),
  );
  return latest?.record.columns ?? [replyId];
}

// An open comparison is kept as a draft is: through a reload, and by each tab for itself.
const draftName = (conversationId: string) => `${conversationId}:comparing`;

/** The reply whose place on screen a comparison takes, or nothing. */
export function openComparison({ currentId, comparing }: ChatState): string {
  return currentId ? (comparing[currentId] ?? readDraft(draftName(currentId))) : '';
}

/** Opens the comparison that `replyId` is part of. Without one, it closes whichever is open. */
export function showComparison(conversationId: string, replyId = '') {
  writeDraft(draftName(conversationId), replyId);
  chatStore.setState(({ comparing }) => ({
    comparing: { ...comparing, [conversationId]: replyId },
  }));
}
