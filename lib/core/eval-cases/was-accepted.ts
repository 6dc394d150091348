import type { CallPart } from '@/lib/core/reply/reply';

/** A model may search, read and query more than once on its way. */
export const LOOKS_AROUND = ['search_tools', 'read_document', 'read_table', 'query_data'];

/** It named a real tool with valid arguments, whatever came of it afterwards. */
export function wasAccepted({ times }: CallPart): boolean {
  return times.ran !== undefined || times.asked !== undefined;
}
