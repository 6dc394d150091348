import type { Repair } from '@/lib/core/protocol/repairs';

export type Delta =
  | { type: 'text' | 'reasoning'; delta: string }
  | { type: 'tool-input-start'; id: string; toolName: string }
  | { type: 'tool-input-delta'; id: string; delta: string };

/** Where the parts of the repair stage put what they have read. */
export interface Output {
  write(delta: Delta): void;
  repaired(name: Repair): void;
}
