import { dump } from 'js-yaml';
import { FileCode, FileDown, Printer, Sheet } from 'lucide-react';
import type { MenuItem } from '@/components/ui/menu';
import { download } from '@/lib/client/browser/download';
import { toWorkbook } from '@/lib/client/table/in-worker';
import type { Locale } from '@/lib/core/i18n/locale';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import type { Report } from '@/lib/core/report/report';
import type { ReportDocumentProps } from './report-document';

/** The ways to hand a report over. Without a run there is only its own file. */
export function handOverItems(
  report: Report,
  shown: ReportDocumentProps | undefined,
  locale: Locale,
  attempt: (work: () => Promise<unknown>) => void,
): MenuItem[] {
  const t = reportMessages[locale];
  const name = report.title.slice(0, 80);
  const written = report.written && { ...report.written, run: undefined };
  const yaml = () => dump(JSON.parse(JSON.stringify({ ...report, written })), { lineWidth: 100 });
  const own = {
    label: t.yaml,
    Icon: FileCode,
    onSelect: () => download(`${name}.yaml`, 'application/yaml', yaml()),
  };
  if (!shown) return [own];

  const save = (format: 'html' | 'xlsx') => () =>
    attempt(async () => {
      const { toHtml, toSheets } = await import('./report-files');
      if (format === 'html') return download(`${name}.html`, 'text/html', toHtml(shown));
      const file = await toWorkbook(toSheets(shown));
      download(`${name}.xlsx`, file.type, file);
    });
  return [
    { label: t.html, Icon: FileDown, onSelect: save('html') },
    // Once the menu has gone.
    { label: t.print, Icon: Printer, onSelect: () => setTimeout(() => print(), 100) },
    { label: t.xlsx, Icon: Sheet, onSelect: save('xlsx') },
    own,
  ];
}
