import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { type Edit, withEdit } from '@/lib/client/storage/edits';
import { type Change, stashChange } from '@/lib/client/storage/stash';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import { branchThrough } from '../state/branches';
import { chatStore, currentThread, getThread, setThread } from '../state/chat-store';
import { tellOtherTabs } from '../state/other-tabs';
import { toStored } from '../state/thread';
import { loadList } from './load-thread';

/**
 * Shows a change at once, then stores it with any messages that an earlier save missed. From the
 * moment that this is called, a reload keeps it.
 */
export async function saveChange(change: Change) {
  const { place } = change;
  const conversation = { ...change.conversation, ...place };
  const thread = getThread(conversation.id);
  if (thread) setThread(conversation.id, { ...thread, conversation });
  const messages = [...(thread ? toStored(thread).messages : []), ...change.messages];
  const unstash = stashChange(change);
  await tryStorage(() =>
    storage.writeConversation({ conversation, messages }, place).then(unstash),
  );
  tellOtherTabs({ type: 'changed', conversationId: conversation.id });
  void loadList();
}

export function editConversation(listed: Conversation, edit: Edit) {
  const conversation = withEdit(getThread(listed.id)?.conversation ?? listed, edit);
  return saveChange({ conversation, messages: [] });
}

const NEW_SETTINGS = 'new:settings';

export function changeSettings(settings: ChatSettings) {
  const thread = currentThread(chatStore.getState());
  if (thread) void editConversation(thread.conversation, { settings });
  else setNewSettings(settings);
}

/** Until its first message, a chat's settings are kept as its draft is. */
export function setNewSettings(newSettings?: ChatSettings) {
  chatStore.setState({ newSettings: newSettings ?? {} });
  writeDraft(NEW_SETTINGS, JSON.stringify(newSettings) ?? '');
}

export function restoreNewSettings() {
  chatStore.setState({ newSettings: JSON.parse(readDraft(NEW_SETTINGS) || '{}') });
}

/** For each message, the end of the branch on which it was last seen. */
const lastSeenOn = new Map<string, string>();

/** Shows the branch through a message, as it was left. */
export function showBranch(messageId: string) {
  const thread = currentThread(chatStore.getState());
  if (!thread) return;
  const { conversation, messages } = thread;
  const shown = branchThrough(messages, conversation.branchId).map(({ message }) => message.id);
  for (const id of shown) lastSeenOn.set(id, shown.at(-1) ?? id);
  const branchId = lastSeenOn.get(messageId) ?? messageId;
  void saveChange({ conversation, messages: [], place: { branchId } });
}
