import { ownName } from '@/lib/client/account/account';

/** Where this tab is in presenter mode. It outlasts a reload. */
export interface TalkPosition {
  /** The prompt that the presenter moved to, which holds until another is asked. */
  moved?: { afterId: string; index: number };
}

const storageKey = () => `${ownName()}:presenting`;

/** Undefined unless this tab is presenting. */
export function readTalkPosition(): TalkPosition | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey()) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeTalkPosition(place: TalkPosition | undefined) {
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify(place ?? null));
  } catch {
    // Storage is blocked, so presenter mode won't outlast a reload.
  }
}
