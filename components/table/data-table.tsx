import { TriangleAlert } from 'lucide-react';
import { memo, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { useLocale, useMessages } from '@/components/locale';
import { revealedCell } from '@/lib/client/conversations/history/reveal';
import { filterRows, pickRows, type Sorting, sortRows } from '@/lib/client/table/arrange-rows';
import { isHeadline } from '@/lib/client/table/show-column';
import type { Table } from '@/lib/core/data/table';
import { WIDE_COLUMNS } from '@/lib/core/data/telling-columns';
import { tableMessages } from '@/lib/core/i18n/messages/table';
import { ColumnPicker } from './column-picker';
import { Headline } from './headline';
import { RecordDialog } from './record-dialog';
import { RowFilter } from './row-filter';
import { SaveButtons } from './save-buttons';
import { TableGrid, VISIBLE_ROWS } from './table-grid';
import { useColumns } from './use-columns';

export interface DataTableProps {
  table: Table;
  /** What SQL calls it, such as t1. */
  name?: string;
  title?: string;
  /** How many rows it really has, where `table` holds only the first, as in a preview or a share. */
  fullCount?: number;
  /** Its other rows exist but aren't here, so a download would silently miss them. */
  lacksRows?: boolean;
  /** It is a tool's result, whose columns come in no order that a person chose. */
  isResult?: boolean;
}

/** Any table, of any length. Load it with `lazy`. Downloads hold what is chosen, filtered and sorted. */
export default memo(function DataTable({
  table,
  name,
  title,
  fullCount,
  lacksRows,
  isResult,
}: DataTableProps) {
  const locale = useLocale();
  const t = useMessages(tableMessages);
  const [sorting, setSorting] = useState<Sorting>();
  const [typed, setTyped] = useState('');
  const filter = useDeferredValue(typed);
  const choice = useColumns(table, !isResult);
  const { shown, order, hidden } = choice;
  const sorted = useMemo(() => sortRows(shown, sorting, locale), [shown, sorting, locale]);
  const rows = useMemo(() => filterRows(table, sorted, filter), [table, sorted, filter]);
  const all = fullCount ?? table.rowCount;
  const label = title || name || t.table;
  const isWide = order.length > WIDE_COLUMNS;
  const [record, setRecord] = useState<number>();
  const marked = useStore(revealedCell, (cell) =>
    name && cell?.table === name ? cell : undefined,
  );
  useEffect(() => marked && setTyped(''), [marked]);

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
          <RowFilter label={t.filter} value={typed} onChange={setTyped} />
        )}
        {isWide && (
          <ColumnPicker
            {...choice}
            hide={(names) => {
              setSorting(undefined);
              choice.hide(names);
            }}
          />
        )}
        {!lacksRows && (
          <SaveButtons
            name={label.slice(0, 60)}
            getTable={() => pickRows(hidden.length > 0 ? shown : table, rows)}
          />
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
      {isResult && all === 1 && isHeadline(table) ? (
        <Headline table={table} label={label} />
      ) : (
        <TableGrid
          {...{ rows, label, sorting, marked }}
          table={shown}
          onSort={setSorting}
          onRecord={isWide ? setRecord : undefined}
        />
      )}
      {record !== undefined && (
        <RecordDialog {...{ table, order }} row={record} onClose={() => setRecord(undefined)} />
      )}
    </div>
  );
});
