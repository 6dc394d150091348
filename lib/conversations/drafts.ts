import { chatStore } from './chat-store';

const keyOf = (conversationId: string | null) => `infly-chat:draft:${conversationId ?? 'new'}`;

/** A tab's own draft comes first, so two tabs each keep theirs; the shared one outlives the tab. */
export function readDraft(conversationId: string | null): string {
  const key = keyOf(conversationId);
  try {
    return sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? '';
  } catch {
    return '';
  }
}

export function writeDraft(conversationId: string | null, text: string) {
  const key = keyOf(conversationId);
  try {
    sessionStorage.setItem(key, text);
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
  } catch {
    chatStore.setState({ storageFailed: true });
  }
}
