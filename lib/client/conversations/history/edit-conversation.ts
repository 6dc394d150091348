import { eraseDrafts } from '@/lib/client/storage/drafts';
import type { Conversation, StoredConversation } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import { stopReplies } from '../receiving/stop-replies';
import { chatStore, currentThread, getThread, setThread } from '../state/chat-store';
import { tellOtherTabs } from '../state/other-tabs';
import { toStored } from '../state/thread';
import { loadList, loadThread } from './load-thread';
import { navigate } from './navigation';

/** Applies `patch` on screen at once, then stores it with any messages that aren't stored yet. */
export async function saveConversation(conversation: Conversation, patch: Partial<Conversation>) {
  const { id } = conversation;
  const thread = getThread(id);
  if (thread) setThread(id, { ...thread, conversation: { ...thread.conversation, ...patch } });
  await store(thread ? toStored(thread) : { conversation, messages: [] }, patch);
}

async function store(whole: StoredConversation, patch?: Partial<Conversation>) {
  await tryStorage(() => storage.writeConversation(whole, patch));
  tellOtherTabs('changed', whole.conversation.id);
  void loadList();
}

export function editConversation(
  conversation: Conversation,
  patch: Partial<Pick<Conversation, 'title' | 'pinned' | 'settings'>>,
) {
  return saveConversation(conversation, { ...patch, editedAt: Date.now() });
}

export function changeSettings(settings: ChatSettings) {
  const thread = currentThread(chatStore.getState());
  if (thread) void editConversation(thread.conversation, { settings });
  else chatStore.setState({ newSettings: settings });
}

export function showBranch(branchId: string) {
  const thread = currentThread(chatStore.getState());
  if (thread) void saveConversation(thread.conversation, { branchId });
}

export async function deleteConversation(id: string) {
  stopReplies(id);
  const thread = getThread(id);
  const deleted = thread ? toStored(thread) : await tryStorage(() => storage.readConversation(id));
  forgetConversation(id);
  const pieces = await tryStorage(() => storage.eraseConversation(id));
  chatStore.setState({ deleted: deleted && { ...deleted, pieces } });
  tellOtherTabs('deleted', id);
  await loadList();
}

export function forgetConversation(id: string) {
  if (chatStore.getState().currentId === id) navigate(null, 'replaceState');
  setThread(id, null);
  eraseDrafts(id);
}

export async function undoDelete() {
  const { deleted } = chatStore.getState();
  if (!deleted) return;
  chatStore.setState({ deleted: undefined });
  const { id } = deleted.conversation;
  await store(deleted);
  await tryStorage(() => storage.writePieces(id, deleted.pieces ?? {}));
  await loadThread(id);
}
