import { ChartPlot } from '@/components/tool-views/chart/chart-plot';
import { STATIC_PALETTE } from '@/components/tool-views/chart/palette';
import { PLOT_HEIGHT } from '@/components/tool-views/chart/plot';
import type { Run } from '@/lib/client/report/read-run';
import { type ShownRun, stepTitle, tableOf, writeTime } from '@/lib/client/report/show-run';
import { isHeadline } from '@/lib/client/table/show-column';
import { makeTable } from '@/lib/core/data/reading/make-table';
import type { Locale } from '@/lib/core/i18n/locale';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import type { Step } from '@/lib/core/report/report';
import { CHART_TYPES, type Chart, type Point } from '@/lib/tools/chart/chart';
import { REPORT_STYLE } from './report-style';
import { ReportTable, shownColumns } from './report-table';

/** A drawing for a desk and one for a phone, as a file has no script to measure with. */
const CHART_WIDTHS = [730, 320];

export interface ReportDocumentProps {
  run: Run;
  shown: ShownRun;
  /** The good run before it. */
  previous?: Run;
  locale: Locale;
}

function chartOf({ calls }: Run, index: number): Chart | undefined {
  const call = calls[index];
  if (call?.name !== 'create_chart') return undefined;
  const { type, title, unit = '', points = [] } = Object(call.input);
  const all: Point[] = Object(call.output).queried ?? points;
  return {
    type: CHART_TYPES.find((one) => one === type) ?? 'bar',
    title: String(title),
    unit: String(unit),
    points: all.map(({ label, value, series = '' }) => ({
      label: String(label),
      value,
      series: String(series),
    })),
  };
}

/** What a report shows of its steps, headline figures first. */
export function blocksOf(run: Run, locale: Locale) {
  const blocks = run.report.steps.flatMap(({ show, args, title }, index) => {
    const all = show && tableOf(run, index);
    if (!all) return [];
    const chart = chartOf(run, index);
    const table =
      chart && !args.sql
        ? makeTable(
            (['label', 'series', 'value'] as const).map((name) => ({
              name,
              cells: chart.points.map((point) => point[name]),
            })),
          )
        : shownColumns(all, Boolean(args.sql));
    const name = stepTitle(run, index, locale);
    // "Query data" says nothing about a table.
    return { index, chart, table, name, title: args.sql && !chart ? (title ?? '') : name };
  });
  const rank = ({ chart, table }: (typeof blocks)[number]) =>
    chart ? 1 : isHeadline(table) ? 0 : 2;
  return blocks.sort((a, b) => rank(a) - rank(b));
}

export const inputsOf = ({ report, values }: Run) =>
  Object.entries(report.inputs).flatMap(([name, { type, label = name }]) =>
    type === 'file' ? [] : `${label}: ${values[name]}`,
  );

/** The report itself. It needs no script, so the page, the preview, paper and the file are all this. */
export function ReportDocument({ run, shown, previous, locale }: ReportDocumentProps) {
  const t = reportMessages[locale];
  const { report } = run;
  const heading = (title: string) => (
    <>
      {title} {shown.dateOf(title) && <small className="report-dated">{shown.dateOf(title)}</small>}
    </>
  );
  return (
    <article className="report">
      <header>
        <style>{REPORT_STYLE}</style>
        <h1>{heading(report.title)}</h1>
        <p className="report-small">
          <span>{t.dataAt(writeTime(shown.time, locale))}</span>
          {previous && <span>{t.comparedWith(writeTime(previous.time, locale))}</span>}
          {inputsOf(run).map((input) => (
            <span key={input}>{input}</span>
          ))}
          {shown.isSample && <span className="report-sample">{t.sample}</span>}
        </p>
      </header>
      <Notes notes={shown.problems} isAlert />
      <Notes notes={shown.notices} />
      {report.text && (
        <div>
          {/* biome-ignore lint/security/noDangerouslySetInnerHtml: `writeText` escapes all text. */}
          <div className="report-text" dangerouslySetInnerHTML={{ __html: shown.html }} />
          {shown.wording && <p className="report-small">{shown.wording}</p>}
        </div>
      )}
      {blocksOf(run, locale).map(({ index, chart, table, title }) =>
        chart ? (
          <figure key={`${run.id} ${index}`}>
            <figcaption>
              <h2>{heading(title)}</h2>
              <p className="report-small">{chart.points.length > 0 ? chart.unit : t.rows(0)}</p>
            </figcaption>
            {CHART_WIDTHS.map((width) => (
              <svg
                key={width}
                role="img"
                aria-label={title}
                viewBox={`0 0 ${width} ${PLOT_HEIGHT}`}
              >
                <ChartPlot
                  {...{ width, locale }}
                  type={chart.type}
                  points={chart.points}
                  palette={STATIC_PALETTE}
                  isWhole
                />
              </svg>
            ))}
          </figure>
        ) : (
          <ReportTable
            key={index}
            {...{ title, table, locale }}
            before={previous && tableOf(previous, index)}
          />
        ),
      )}
      <details>
        <summary className="report-small">{t.method}</summary>
        <StepList
          steps={report.steps.map((step, index) => {
            const count = run.results[index]?.table?.rowCount;
            const title = [stepTitle(run, index, locale), count !== undefined && t.rows(count)];
            return { ...step, title: title.filter(Boolean).join(' · ') };
          })}
        />
      </details>
    </article>
  );
}

export function Notes({ notes, isAlert }: { notes: string[]; isAlert?: boolean }) {
  if (notes.length === 0) return null;
  return (
    <div role={isAlert ? 'alert' : 'note'} className="report-notes">
      {[...new Set(notes)].map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}

export function StepList({ steps }: { steps: Step[] }) {
  return (
    <ol className="report-steps">
      {steps.map(({ as, tool, title, args: { sql, ...others } }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: steps never move.
        <li key={index}>
          {title} <code className="report-small">{as ? `${tool} → ${as}` : tool}</code>
          {Object.keys(others).length > 0 && <pre>{JSON.stringify(others)}</pre>}
          {sql !== undefined && <pre>{typeof sql === 'string' ? sql : JSON.stringify(sql)}</pre>}
        </li>
      ))}
    </ol>
  );
}
