import type { Locale } from '@/lib/core/i18n/locale';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import type { ReportRun } from '@/lib/core/report/report';
import type { Reply } from './reply';

/** One run of a report, as it is stored. */
export interface StoredRun extends ReportRun {
  id: string;
  time: number;
  reply: Reply;
}

export type WriteReport = (given: {
  stored: StoredRun;
  load(object: StoredObject): Promise<ArrayBuffer>;
  format: 'html' | 'xlsx';
  locale: Locale;
}) => Promise<{ file: Blob; problems: string[]; notices: string[] }>;
