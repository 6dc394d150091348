import { shorten } from '@/lib/core/data/reading/notes';
import type { Cell } from '@/lib/core/data/table';
import type { FilePreview } from '@/lib/core/protocol/file-preview';
import type { FileReading } from './common/file-reading';

const FIRST_ROWS = 5;
const LEFT_OUT_ROWS = 10;
const FIRST_LINES = 4;

export function previewFile({ tables, documents, image }: FileReading): FilePreview {
  return {
    tables: tables.map(({ label, columns, rowCount, leftOut, notes, layout }) => ({
      label,
      layout,
      columns: columns.map(({ name, type }) => ({ name, type })),
      rowCount,
      firstRows: Array.from({ length: Math.min(rowCount, FIRST_ROWS) }, (_, row) =>
        columns.map(({ cells }): Cell => {
          const cell = cells[row] ?? null;
          return typeof cell === 'string' ? shorten(cell) : cell;
        }),
      ),
      leftOut: leftOut
        .slice(0, LEFT_OUT_ROWS)
        .map((row) => ({ ...row, text: shorten(row.text, 300) })),
      leftOutCount: leftOut.length,
      notes,
    })),
    documents: documents.map(({ pages, paged, notes = [] }) => ({
      pageCount: paged ? pages.length : undefined,
      characters: pages.reduce((sum, page) => sum + page.length, 0),
      firstLines: (pages.find((page) => page.trim()) ?? '')
        .trimStart()
        .split(/\n+/, FIRST_LINES)
        .map((line) => shorten(line.trim()))
        .filter(Boolean),
      notes,
    })),
    image,
  };
}
