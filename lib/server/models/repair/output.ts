import type { Repair } from '@/lib/core/protocol/repairs';

export type Delta =
  | { type: 'text' | 'reasoning'; delta: string }
  /** Only a call's first has its id and name. */
  | { type: 'call'; index: number; id?: string; name?: string; delta: string };

/** Where the parts of the repair stage put what they have read. */
export interface Output {
  write(delta: Delta): void;
  repaired(name: Repair): void;
}
