import { createContext } from 'react';
import type { StoredObject } from '@/lib/core/protocol/held-data';

/** Gives the bytes of a conversation's tables and documents. A replay has none. */
export const ObjectSource = createContext<((object: StoredObject) => Promise<Blob>) | undefined>(
  undefined,
);
