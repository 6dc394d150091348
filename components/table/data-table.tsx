import { Search, TriangleAlert } from 'lucide-react';
import { memo, useDeferredValue, useMemo, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { filterRows, pickRows, type Sorting, sortRows } from '@/lib/client/table/arrange-rows';
import type { Table } from '@/lib/core/data/table';
import { tableMessages } from '@/lib/core/i18n/messages/table';
import { SaveButtons } from './save-buttons';
import { TableGrid, VISIBLE_ROWS } from './table-grid';

export interface DataTableProps {
  table: Table;
  /** What SQL calls it, such as t1. */
  name?: string;
  title?: string;
  /** How many rows it really has, where `table` holds only the first, as in a preview or a share. */
  fullCount?: number;
  /** Its other rows exist but aren't here, so a download would silently miss them. */
  lacksRows?: boolean;
}

/** Any table, of any length. Load it with `lazy`. Downloads hold the rows as filtered and sorted. */
export default memo(function DataTable({
  table,
  name,
  title,
  fullCount,
  lacksRows,
}: DataTableProps) {
  const locale = useLocale();
  const t = useMessages(tableMessages);
  const [sorting, setSorting] = useState<Sorting>();
  const [typed, setTyped] = useState('');
  const filter = useDeferredValue(typed);
  const sorted = useMemo(() => sortRows(table, sorting, locale), [table, sorting, locale]);
  const rows = useMemo(() => filterRows(table, sorted, filter), [table, sorted, filter]);
  const all = fullCount ?? table.rowCount;
  const label = title || name || t.table;

  return (
    <div data-table={name ?? ''} className="data-table @container">
      <div className="flex min-h-11 flex-wrap items-center gap-x-2 py-1 pr-1.5 pl-3">
        <p className="flex min-w-0 flex-1 items-center gap-2 text-sm">
          {name && <span className="table-name">{name}</span>}
          {title && <span className="truncate font-medium">{title}</span>}
          <span aria-live="polite" className="shrink-0 text-muted text-xs tabular-nums">
            {rows.length === all ? t.rows(all) : t.rowsOf(rows.length, all)}
          </span>
        </p>
        {table.rowCount > VISIBLE_ROWS && (
          <label className="relative @max-lg:order-last @max-lg:mr-1.5 @max-lg:mb-1.5 @lg:w-44 w-full">
            <Search className="pointer-events-none absolute inset-y-0 left-2.5 my-auto size-3.5 text-muted" />
            <input
              type="search"
              aria-label={t.filter}
              placeholder={t.filter}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
              className="input h-8 border-line pl-8"
            />
          </label>
        )}
        {!lacksRows && (
          <SaveButtons name={label.slice(0, 60)} getTable={() => pickRows(table, rows)} />
        )}
      </div>
      {table.partial && (
        <p
          data-partial
          className="flex gap-2 border-t bg-warn/8 px-3 py-1.5 text-warn text-xs leading-5"
        >
          <TriangleAlert className="mt-0.75 size-3.5 shrink-0" />
          {table.partial.isComputed
            ? t.computed(table.partial.unproved)
            : table.partial.unproved
              ? t.unproved
              : t.partial(all, table.partial.total)}
        </p>
      )}
      <TableGrid table={table} rows={rows} label={label} sorting={sorting} onSort={setSorting} />
    </div>
  );
});
