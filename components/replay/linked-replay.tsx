'use client';

import { useSyncExternalStore } from 'react';
import { SharedReplay } from './shared-replay';

function subscribe(onChange: () => void) {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

/** The recording is in the address's fragment, which a browser never sends to the server. */
export function LinkedReplay() {
  const packed = useSyncExternalStore<string | undefined>(
    subscribe,
    () => location.hash.slice(1),
    () => undefined,
  );
  return packed !== undefined && <SharedReplay key={packed} packed={packed} />;
}
