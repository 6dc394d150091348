import type { Locale } from '@/lib/core/i18n/locale';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';
import type { FilePreview } from '@/lib/core/protocol/file-preview';
import { MEGABYTE } from '@/lib/core/protocol/limits';

/** What was read from a file, in one line. */
export function summarize(
  { size, preview }: { size: number; preview?: FilePreview },
  locale: Locale,
): string {
  const t = attachmentMessages[locale];
  const { tables = [], documents = [] } = preview ?? {};
  const [first] = tables;
  const rows = tables.reduce((sum, { rowCount }) => sum + rowCount, 0);
  return [
    ...documents.map(({ pageCount, characters }) =>
      pageCount ? t.pages(pageCount) : t.characters(characters),
    ),
    ...(first
      ? [
          t.rows(rows),
          tables.length > 1 ? t.tables(tables.length) : t.columns(first.columns.length),
        ]
      : []),
    size < MEGABYTE ? `${Math.ceil(size / 1024)} KB` : `${(size / MEGABYTE).toFixed(1)} MB`,
  ].join(' · ');
}

/** What a person should know before sending: rows that were left out, and how the rest was read. */
export function notesOn({ tables, documents }: FilePreview, locale: Locale): string[] {
  const t = attachmentMessages[locale];
  const count = tables.reduce((sum, { leftOutCount }) => sum + leftOutCount, 0);
  const reasons = tables.flatMap(({ leftOut }) => leftOut.map(({ reason }) => t.reasons[reason]));
  const notes = [...tables, ...documents].flatMap(({ notes }) => notes.map((note) => note[locale]));
  return [...(count > 0 ? [t.leftOutAs(count, [...new Set(reasons)])] : []), ...new Set(notes)];
}
