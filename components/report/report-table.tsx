import { compareTables } from '@/lib/client/report/compare-tables';
import { isHeadline, showColumn } from '@/lib/client/table/show-column';
import type { Table } from '@/lib/core/data/table';
import { tellingColumns, WIDE_COLUMNS } from '@/lib/core/data/telling-columns';
import type { Locale } from '@/lib/core/i18n/locale';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { reportMessages } from '@/lib/core/i18n/messages/report';

const MOST_ROWS = 100;
const LONGEST_CELL = 300;

/** A service's own wide table is cut to its telling columns, on the page and in every file alike. */
export function shownColumns(table: Table, isQueried: boolean): Table {
  if (isQueried || table.columns.length <= WIDE_COLUMNS) return table;
  const names = tellingColumns(table).slice(0, WIDE_COLUMNS - 2);
  const columns = names.flatMap((name) => table.columns.find((one) => one.name === name) ?? []);
  return { ...table, columns };
}

interface ReportTableProps {
  title: string;
  table: Table;
  before?: Table;
  locale: Locale;
}

export function ReportTable({ title, table, before, locale }: ReportTableProps) {
  const t = reportMessages[locale];
  const changes = compareTables(table, before);
  const columns = table.columns.map((column) => {
    const { isAmount, format } = showColumn(column);
    const write = (cell: (typeof column.cells)[number]) =>
      typeof cell === 'boolean' ? commonMessages[locale].truth(cell) : format(cell);
    function draw(row: number) {
      const [text, earlier] = [
        write(column.cells[row] ?? null),
        changes?.cellBefore(row, column.name),
      ];
      const was = earlier === undefined ? text : write(earlier);
      return (
        <>
          {text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text}
          {was !== text && (
            <small className="report-before">{t.before(was.slice(0, 40) || '–')}</small>
          )}
        </>
      );
    }
    return { name: column.name, amount: isAmount || undefined, draw };
  });

  if (isHeadline(table)) {
    return (
      <dl className="report-figures">
        {columns.map(({ name, draw }) => (
          <div key={name}>
            <dt className="report-small">{name}</dt>
            <dd>{draw(0)}</dd>
          </div>
        ))}
      </dl>
    );
  }
  const rows = Array.from({ length: Math.min(table.rowCount, MOST_ROWS) }, (_, row) => row);
  const facts = [
    rows.length < table.rowCount ? t.firstRows(rows.length, table.rowCount) : t.rows(rows.length),
    changes && changes.added + changes.gone > 0 && t.rowChanges(changes.added, changes.gone),
  ];
  return (
    <section>
      {title && <h2>{title}</h2>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div className="report-table" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name, amount }) => (
                <th key={name} scope="col" data-amount={amount}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row}>
                {columns.map(({ name, amount, draw }) => (
                  <td key={name} data-amount={amount}>
                    {draw(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="report-small">{facts.filter(Boolean).join(' · ')}</p>
    </section>
  );
}
