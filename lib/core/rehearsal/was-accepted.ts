import type { CallPart } from '@/lib/core/reply/reply';

/** It named a real tool with valid arguments, whatever came of it afterwards. */
export function wasAccepted({ times }: CallPart): boolean {
  return times.ran !== undefined || times.asked !== undefined;
}
