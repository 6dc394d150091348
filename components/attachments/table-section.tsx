import { Pencil } from 'lucide-react';
import type { ComponentProps } from 'react';
import { useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import DataTable from '@/components/table/data-table';
import { Button } from '@/components/ui/button';
import { Notes } from '@/components/ui/notes';
import { ProblemNote } from '@/components/ui/problem-note';
import { useAsked } from '@/components/ui/use-asked';
import { isNumeric, type Table } from '@/lib/core/data/table';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';
import type { TablePreview } from '@/lib/core/protocol/file-preview';
import { CorrectionForm } from './correction-form';

interface TableSectionProps {
  table: TablePreview;
  title: string;
  readWhole(signal: AbortSignal): Promise<Table>;
  correcting?: Pick<ComponentProps<typeof CorrectionForm>, 'start' | 'isSent' | 'onApply'>;
}

export function TableSection({ table, title, readWhole, correcting }: TableSectionProps) {
  const [isCorrecting, setIsCorrecting] = useState(false);
  const t = useMessages(attachmentMessages);
  const { columns, firstRows, rowCount, leftOut, leftOutCount } = table;
  const [wantsAll, setWantsAll] = useState(false);
  const { answer: whole, problem } = useAsked(wantsAll, readWhole);
  const start = useMemo(() => startOf(table), [table]);

  return (
    <section aria-label={title} className="grid grid-cols-1 gap-3 text-sm">
      <div className="grid grid-cols-1 gap-2">
        <DataTable
          table={whole ?? start}
          title={title}
          fullCount={rowCount}
          lacksRows={!whole && rowCount > firstRows.length}
        />
        {!whole && !problem && rowCount > firstRows.length && (
          <Button disabled={wantsAll} onClick={() => setWantsAll(true)}>
            {wantsAll ? t.reading : t.showAll(rowCount)}
          </Button>
        )}
      </div>
      {problem && <ProblemNote role="alert" problem={problem} />}
      <dl className="flex flex-wrap gap-1.5 text-xs leading-5">
        {columns.map(({ name, type }) => (
          <div key={name} className="flex max-w-full gap-1.5 rounded-md bg-fill px-2 py-0.5">
            <dt className="truncate font-medium">{name}</dt>
            <dd className="shrink-0 text-muted">{t.types[type]}</dd>
          </div>
        ))}
      </dl>
      <Notes notes={table.notes} />
      {leftOutCount > 0 && (
        <div className="rounded-xl border px-3 py-2 leading-6">
          <h3 className="font-medium">{t.leftOut(leftOutCount)}</h3>
          <ul className="grid grid-cols-[auto_auto_minmax(0,1fr)] gap-x-3">
            {leftOut.map(({ line, reason, text }) => (
              <li key={line} className="contents">
                <span className="text-muted tabular-nums">{t.line(line)}</span>
                <span className="text-warn">{t.reasons[reason]}</span>
                <span className="wrap-anywhere text-soft">{text}</span>
              </li>
            ))}
          </ul>
          {leftOutCount > leftOut.length && (
            <p className="text-muted">{t.more(leftOutCount - leftOut.length)}</p>
          )}
        </div>
      )}
      {correcting &&
        table.layout &&
        (isCorrecting ? (
          <CorrectionForm
            table={table}
            layout={table.layout}
            {...correcting}
            onCancel={() => setIsCorrecting(false)}
          />
        ) : (
          <Button className="w-fit" onClick={() => setIsCorrecting(true)}>
            <Pencil />
            {t.correct}
          </Button>
        ))}
    </section>
  );
}

/** A preview's first rows, with the lengths by which their numbers are lined up. */
function startOf({ columns, firstRows }: TablePreview): Table {
  return {
    rowCount: firstRows.length,
    columns: columns.map((column, at) => {
      const cells = firstRows.map((row) => row[at] ?? null);
      const longest = (side: number) =>
        Math.max(0, ...cells.map((cell) => String(cell ?? '').split('.')[side]?.length ?? 0));
      return {
        ...column,
        cells,
        ...(isNumeric(column) && { digits: longest(0), scale: longest(1) }),
      };
    }),
  };
}
