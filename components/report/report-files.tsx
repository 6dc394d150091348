import { renderToStaticMarkup } from 'react-dom/server';
import { writeTime } from '@/lib/client/report/show-run';
import type { Sheet } from '@/lib/client/table/write-xlsx';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import { blocksOf, inputsOf, ReportDocument, type ReportDocumentProps } from './report-document';
import { FILE_STYLE } from './report-style';

/** One file with no script, that loads nothing. */
export function toHtml(props: ReportDocumentProps): string {
  const page = (
    <html lang={LANGUAGE_TAGS[props.locale]}>
      <head>
        <meta charSet="utf-8" />
        <meta
          httpEquiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{props.run.report.title}</title>
        <style>{FILE_STYLE}</style>
      </head>
      <body>
        <main>
          <ReportDocument {...props} />
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToStaticMarkup(page)}`;
}

/** A sheet for each table and chart, and one of notes, which comes first if the run fell short. */
export function toSheets({ run, shown, locale }: ReportDocumentProps): Sheet[] {
  const t = reportMessages[locale];
  const sheets = blocksOf(run, locale).map(({ index, table, title }) => ({
    ...table,
    name: title || run.report.steps[index]?.as,
  }));
  const cells = [
    t.dataAt(writeTime(shown.time, locale)),
    ...inputsOf(run),
    ...shown.problems,
    ...shown.notices,
    ...(shown.isSample ? [t.sample] : []),
  ];
  const notes: Sheet = {
    name: t.notes,
    rowCount: cells.length,
    columns: [{ name: run.report.title, type: 'text', cells }],
  };
  return shown.problems.length > 0 ? [notes, ...sheets] : [...sheets, notes];
}
