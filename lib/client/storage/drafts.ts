import { storageStatus } from './storage-status';

/** A draft is named by its conversation's id, and an edited approval by that and its call's. */
const keyOf = (name: string | null) => `infly-chat:draft:${name ?? 'new'}`;

/** A tab's own draft comes first, so two tabs each keep theirs; the shared one outlives the tab. */
export function readDraft(name: string | null): string {
  const key = keyOf(name);
  try {
    return sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? '';
  } catch {
    return '';
  }
}

export function writeDraft(name: string | null, text: string) {
  const key = keyOf(name);
  try {
    sessionStorage.setItem(key, text);
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
  } catch {
    storageStatus.setState({ failed: true });
  }
}

export function eraseDrafts(conversationId: string) {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      const keys = Object.keys(storage).filter((key) =>
        `${key}:`.startsWith(`${keyOf(conversationId)}:`),
      );
      for (const key of keys) storage.removeItem(key);
    }
  } catch {
    // Storage that can't be read holds no drafts.
  }
}
