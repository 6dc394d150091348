import { ownName } from '@/lib/client/account/account';
import { storageStatus } from './storage-status';

/**
 * A draft is named by its conversation's id, or null for a new chat. What else is being written in
 * a conversation (an edit, an approval) adds a colon and its own name to that.
 */
const keyOf = (name: string | null) => `${ownName()}:draft:${name ?? 'new'}`;

/** A tab's own draft comes first, so two tabs each keep theirs; the shared one outlives the tab. */
export function readDraft(name: string | null): string {
  const key = keyOf(name);
  try {
    return sessionStorage.getItem(key) || localStorage.getItem(key) || '';
  } catch {
    return '';
  }
}

export function writeDraft(name: string | null, text: string) {
  const key = keyOf(name);
  try {
    if (text) {
      sessionStorage.setItem(key, text);
      localStorage.setItem(key, text);
      return;
    }
    // The shared draft may be what another tab is writing.
    if (localStorage.getItem(key) === readDraft(name)) localStorage.removeItem(key);
    sessionStorage.removeItem(key);
  } catch {
    storageStatus.setState({ failed: true });
  }
}

/** Follows what other tabs write in a draft, unless that would take away what was typed here. */
export function watchDraft(name: string | null, onChange: (text: string) => void): () => void {
  const key = keyOf(name);
  const follow = (event: StorageEvent) => {
    // A draft that another tab has sent is gone here too, whichever conversation is on screen.
    if (event.key && !event.newValue && sessionStorage.getItem(event.key) === event.oldValue) {
      sessionStorage.removeItem(event.key);
    }
    if (event.key !== key) return;
    const [own, shared] = [sessionStorage.getItem(key), localStorage.getItem(key) ?? ''];
    if (own && !shared.startsWith(own)) return;
    if (own) sessionStorage.setItem(key, shared);
    onChange(shared);
  };
  addEventListener('storage', follow);
  return () => removeEventListener('storage', follow);
}

/** Erases a conversation's drafts, and returns them by name. */
export function takeDrafts(conversationId: string): Record<string, string> {
  const drafts: Record<string, string> = {};
  try {
    for (const storage of [localStorage, sessionStorage]) {
      for (const [key, text] of Object.entries(storage)) {
        if (!`${key}:`.startsWith(`${keyOf(conversationId)}:`)) continue;
        if (text) drafts[key.slice(keyOf('').length)] = text;
        storage.removeItem(key);
      }
    }
  } catch {
    // Storage that can't be read holds no drafts.
  }
  return drafts;
}
