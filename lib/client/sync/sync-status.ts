import { createStore } from 'zustand/vanilla';
import type { Problem } from '@/lib/core/errors/app-error';

interface SyncStatus {
  /** How many conversations have yet to be synced. Unknown until the first round has ended. */
  waiting?: number;
  /** Why the last round failed. */
  problem?: Problem;
  /** The titles of conversations that outlived their delete, until the person has seen them. */
  kept: string[];
}

export const syncStatus = createStore<SyncStatus>(() => ({ kept: [] }));
