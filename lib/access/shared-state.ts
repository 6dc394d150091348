import 'server-only';
import { processWide } from '@/lib/process-wide';
import { createMemoryState } from './memory-state';
import type { State } from './state';

export function sharedState(): State {
  return processWide('state', createMemoryState);
}
