import { useMemo } from 'react';
import { nameTables } from '@/lib/client/table/name-tables';
import type { ShownResult } from '@/lib/client/table/shown-result';

export function useTables({ output, held }: ShownResult) {
  return useMemo(() => nameTables({ output, held }), [output, held]);
}
