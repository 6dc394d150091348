import { showColumn } from '@/lib/client/table/show-column';
import type { Table } from '@/lib/core/data/table';

/** A table of one row, with its values set large under their names. */
export function Headline({ table, label }: { table: Table; label: string }) {
  return (
    <table aria-label={label} className="headline">
      <thead>
        <tr>
          {table.columns.map(({ name }, at) => (
            <th key={name} scope="col" style={{ order: 2 * at }}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          {table.columns.map((column, at) => (
            <td key={column.name} style={{ order: 2 * at + 1 }}>
              {showColumn(column).format(column.cells[0] ?? null) || '–'}
            </td>
          ))}
        </tr>
      </tbody>
    </table>
  );
}
