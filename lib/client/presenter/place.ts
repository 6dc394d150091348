import { ownName } from '@/lib/client/account/account';

/** Where this tab is in presenter mode. It outlasts a reload. */
export interface Place {
  /** The prompt that the presenter moved to, which holds until another is asked. */
  moved?: { afterId: string; index: number };
}

const storageKey = () => `${ownName()}:presenting`;

/** Undefined unless this tab is presenting. */
export function readPlace(): Place | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey()) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

export function writePlace(place: Place | undefined) {
  try {
    sessionStorage.setItem(storageKey(), JSON.stringify(place ?? null));
  } catch {
    // A reload then leaves presenter mode.
  }
}
