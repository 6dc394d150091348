import { createStore } from 'zustand/vanilla';
import type { Erased } from '@/lib/client/storage/history-storage';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import type { Thread } from './thread';

/** All that Undo needs. `thread` is the copy that was open, which is whole even if storage failed. */
export interface Deleted {
  conversation: Conversation;
  erased?: Erased;
  thread?: Thread;
  drafts: Record<string, string>;
  wasShown: boolean;
}

export interface ChatState {
  /** The conversation on screen: null for a new chat, and undefined until the page has started. */
  currentId?: string | null;
  /** Conversations opened in this tab. Null marks one that was looked for and isn't there. */
  threads: ReadonlyMap<string, Thread | null>;
  /** The first `listLimit` stored conversations, once they have been read. */
  list?: Conversation[];
  listLimit: number;
  /** Settings for the conversation that the next message will start. */
  newSettings: ChatSettings;
  /** The conversations that this tab is receiving a reply for. */
  busyIds: string[];
  /** The reply that the inspector is open on. */
  inspectedId?: string;
  /** Set while the composer asks which models are to answer side by side. */
  nextModels?: string[];
  /** By conversation, the reply that is shown among those it is compared with. */
  comparing: Record<string, string>;
  /** The words that a search led to, until they have been brought into view. */
  sought?: {
    messageId: string;
    words: string /** A selector, in place of the words. */;
    within?: string;
  };
  /** The conversations that can still be restored, in the order of their deletion. */
  deleted: Deleted[];
}

export const LIST_PAGE = 30;

/** Lives outside React, so that a reply keeps streaming whatever is on screen. */
export const chatStore = createStore<ChatState>(() => ({
  threads: new Map(),
  listLimit: LIST_PAGE,
  newSettings: {},
  busyIds: [],
  comparing: {},
  deleted: [],
}));

export function currentThread({ threads, currentId }: ChatState): Thread | undefined {
  return (currentId && threads.get(currentId)) || undefined;
}

export function currentSettings(state: ChatState): ChatSettings {
  return currentThread(state)?.conversation.settings ?? state.newSettings;
}

export function getThread(id: string): Thread | undefined {
  return chatStore.getState().threads.get(id) ?? undefined;
}

export function setThread(id: string, thread: Thread | null) {
  chatStore.setState(({ threads }) => ({ threads: new Map(threads).set(id, thread) }));
}
