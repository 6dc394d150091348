import { useEffect } from 'react';
import { decorateStorage } from '@/lib/client/storage/storage';

let started = false;

/** Loads nothing where there is no database. */
export function useSync(syncsHistory: boolean) {
  useEffect(() => {
    if (!syncsHistory || started) return;
    started = true;
    decorateStorage(async (local) =>
      (await import('@/lib/client/sync/start-sync')).startSync(local),
    );
  }, [syncsHistory]);
}
