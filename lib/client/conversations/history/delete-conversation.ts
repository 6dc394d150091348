import { forgetFiles } from '@/lib/client/attachments/draft-files';
import { takeDrafts, writeDraft } from '@/lib/client/storage/drafts';
import { recoverStashed } from '@/lib/client/storage/stash';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import { endTurn, stopAllTurns, stopOwnReplies } from '../receiving/stop-replies';
import { chatStore, getThread, setThread } from '../state/chat-store';
import { tellOtherTabs, whenAllSaved } from '../state/other-tabs';
import { saveChange } from './edit-conversation';
import { loadList, loadThread } from './load-thread';
import { navigate } from './navigation';

export async function deleteConversation(id: string) {
  stopAllTurns(id);
  await whenAllSaved(id);
  const erased = await tryStorage(async () => {
    // Pending changes are written first, or the next page load would replay them and bring the
    // conversation back.
    await recoverStashed();
    return storage.eraseConversation(id);
  });
  for (const message of erased?.messages ?? []) {
    if (message.role === 'assistant') endTurn(message);
  }

  const thread = getThread(id);
  const wasShown = chatStore.getState().currentId === id;
  forgetConversation(id);
  const conversation = (thread ?? erased)?.conversation;
  if (conversation) {
    const entry = { conversation, erased, thread, wasShown, drafts: takeDrafts(id) };
    chatStore.setState(({ deleted }) => ({ deleted: [...deleted, entry] }));
  }
  tellOtherTabs({ type: 'deleted', conversationId: id });
  await loadList();
}

export function forgetConversation(id: string) {
  stopOwnReplies(id);
  forgetFiles(id);
  if (chatStore.getState().currentId === id) navigate(null, 'replaceState');
  setThread(id, null);
}

/** Restores the conversation that was deleted last. */
export async function undoDelete() {
  const { deleted, currentId } = chatStore.getState();
  const last = deleted.at(-1);
  if (!last) return;
  chatStore.setState({ deleted: deleted.slice(0, -1) });
  const { conversation, erased, thread, drafts, wasShown } = last;
  const { id } = conversation;

  if (erased?.files.length) await tryStorage(() => storage.writeFiles(id, erased.files));
  for (const [name, text] of Object.entries(drafts)) writeDraft(name, text);
  if (erased) await saveChange({ conversation: erased.conversation, messages: erased.messages });
  if (thread && !getThread(id)) setThread(id, thread);
  await saveChange({ conversation, messages: [] });
  await tryStorage(async () => {
    // An import may have brought earlier copies of its replies back meanwhile.
    const replies = erased?.messages.filter((message) => message.role === 'assistant') ?? [];
    await Promise.all(replies.map((reply) => storage.writeReply(reply)));
    await storage.writePieces(id, erased?.pieces ?? {});
  });
  await loadThread(id);
  if (wasShown && currentId === null) navigate(id);
}
