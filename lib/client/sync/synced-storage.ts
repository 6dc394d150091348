import type { HistoryStorage } from '@/lib/client/storage/history-storage';
import { NEW_CHAT } from '@/lib/client/storage/history-storage';
import { seenIn } from './compare';
import type { Ledger } from './ledger';

/** `local`, with every change marked in the ledger. Nothing here waits for the network. */
export function syncedStorage(
  local: HistoryStorage,
  ledger: Ledger,
  onChange: () => void,
): HistoryStorage {
  /** Marked before in case the page closes, and after in case a sync has come in between. */
  async function marking<T>(ids: string[], write: () => Promise<T>): Promise<T> {
    const [, result] = await Promise.all([ledger.mark(ids), write()]);
    await ledger.mark(ids);
    onChange();
    return result;
  }

  return {
    ...local,
    writeConversation: (whole, place) =>
      marking([whole.conversation.id], () => local.writeConversation(whole, place)),
    writeReply: (reply, claim) =>
      marking([reply.conversationId], () => local.writeReply(reply, claim)),
    // A table's bytes may arrive after its reply was synced.
    writeFiles: (id, files) =>
      marking(id === NEW_CHAT ? [] : [id], () => local.writeFiles(id, files)),
    importConversations: (entries) =>
      marking(
        entries.map(({ conversation }) => conversation.id),
        () => local.importConversations(entries),
      ),

    async eraseConversation(id) {
      // A delete must be marked, or the next sync would download the conversation again.
      const stored = await local.readConversation(id);
      if (stored) await ledger.mark([id], { deletedHere: seenIn(stored.messages) });
      const erased = await local.eraseConversation(id);
      if (erased) await ledger.mark([id], { deletedHere: seenIn(erased.messages) });
      onChange();
      return erased;
    },
  };
}
