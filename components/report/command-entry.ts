// The report command's view of a run. It is bundled apart, as the server's React can't write HTML.
import { readRun } from '@/lib/client/report/read-run';
import { showRun } from '@/lib/client/report/show-run';
import { readParquet } from '@/lib/client/table/read-parquet';
import { writeXlsx } from '@/lib/client/table/write-xlsx';
import type { WriteReport } from '@/lib/core/reply/write-report';
import { toHtml, toSheets } from './report-files';

export const writeReport: WriteReport = async ({ stored, load, format, locale }) => {
  const run = await readRun(stored, async (object) => readParquet(await load(object)));
  const shown = showRun(run, locale);
  const props = { run, shown, locale };
  const file = format === 'html' ? new Blob([toHtml(props)]) : await writeXlsx(toSheets(props));
  return { file, problems: shown.problems, notices: shown.notices };
};
