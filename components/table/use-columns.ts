import { useMemo, useState } from 'react';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import type { Table } from '@/lib/core/data/table';
import { tellingColumns } from '@/lib/core/data/telling-columns';
import { parseJson } from '@/lib/core/json/parse-json';

/** The columns that are shown. A choice holds for every table with the same ones, in this browser. */
export function useColumns(table: Table, keepsOrder: boolean) {
  const names = table.columns.map(({ name }) => name);
  const draftName = `columns:${names.join()}`;
  // biome-ignore lint/correctness/useExhaustiveDependencies: columns stay put when more rows arrive.
  const order = useMemo(
    () => (keepsOrder ? names : tellingColumns(table)),
    [draftName, keepsOrder],
  );
  const [hidden, setHidden] = useState<string[]>(() =>
    [parseJson(readDraft(draftName)) ?? []].flat().map(String),
  );
  const shown = useMemo(() => {
    const byName = new Map(table.columns.map((column) => [column.name, column]));
    const columns = order.flatMap((name) => (!hidden.includes(name) && byName.get(name)) || []);
    return columns.length > 0 ? { ...table, columns } : table;
  }, [table, order, hidden]);

  function hide(next: string[]) {
    setHidden(next);
    writeDraft(draftName, JSON.stringify(next));
  }
  return { order, hidden, hide, shown };
}
