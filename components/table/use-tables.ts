import { useMemo } from 'react';
import { type NamedTable, nameTables } from '@/lib/core/reply/name-tables';
import type { ShownResult } from '@/lib/core/reply/shown-result';

/** A token interrupts a view's first render, and React then forgets what it had memoised. */
const read = new WeakMap<object, NamedTable[]>();

export function useTables({ output, held }: ShownResult) {
  return useMemo(() => {
    const tables = (held && read.get(held)) ?? nameTables({ output, held });
    if (held) read.set(held, tables);
    return tables;
  }, [output, held]);
}
