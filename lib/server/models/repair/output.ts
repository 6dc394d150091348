import type { Repair } from '@/lib/core/protocol/repairs';
import type { ModelEvent } from './wire';

export type Delta = Extract<
  ModelEvent,
  { type: 'text' | 'reasoning' | 'call-start' | 'call-delta' }
>;

/** Where the parts of the repair stage put what they have read. */
export interface Output {
  write(delta: Delta): void;
  repaired(name: Repair): void;
}
