import { useMessages } from '@/components/locale';
import { Dialog } from '@/components/ui/dialog';
import { showColumn } from '@/lib/client/table/show-column';
import type { Table } from '@/lib/core/data/table';
import { isWebAddress } from '@/lib/core/data/telling-columns';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { tableMessages } from '@/lib/core/i18n/messages/table';
import { WebLink } from './web-link';

const MAX_TEXT = 20_000;

interface RecordDialogProps {
  table: Table;
  /** The names of all its columns. */
  order: string[];
  row: number;
  onClose(): void;
}

/** One row, with every column that has a value. */
export function RecordDialog({ table, order, row, onClose }: RecordDialogProps) {
  const t = useMessages(tableMessages);
  const { truth } = useMessages(commonMessages);
  const columns = order.flatMap((name) => table.columns.find((one) => one.name === name) ?? []);
  const filled = columns.filter(({ cells }) => (cells[row] ?? '') !== '');
  const empty = columns.filter((column) => !filled.includes(column)).map(({ name }) => name);
  return (
    <Dialog title={t.row(row + 1)} onClose={onClose}>
      <dl className="fields">
        {filled.map((column) => {
          const cell = column.cells[row] ?? null;
          const text = typeof cell === 'boolean' ? truth(cell) : showColumn(column).format(cell);
          return (
            <div key={column.name} data-kind="object">
              <dt>{column.name}</dt>
              <dd className="value">
                {isWebAddress(cell) ? <WebLink href={cell} /> : text.slice(0, MAX_TEXT)}
                {text.length > MAX_TEXT && '…'}
              </dd>
            </div>
          );
        })}
      </dl>
      {empty.length > 0 && (
        <p className="wrap-anywhere mt-3 text-muted text-xs leading-5">{t.emptyColumns(empty)}</p>
      )}
    </Dialog>
  );
}
