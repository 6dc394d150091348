import { Download, EyeOff, TriangleAlert } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { QuietNote } from '@/components/ui/quiet-note';
import { download } from '@/lib/client/browser/download';
import { chartMessages, dataMessages } from '@/lib/core/i18n/messages/tool-views';
import { TOLD_POINTS } from '@/lib/core/reply/chart-table';
import {
  CHART_LABELS,
  CHART_TYPES,
  type Chart,
  type ChartResult,
  findChartFault,
} from '@/lib/tools/chart/chart';
import { toCsv } from '@/lib/tools/chart/to-csv';
import type { LiveViewProps } from '../view-props';
import { ChartPlot } from './chart-plot';
import { PAGE_PALETTE } from './palette';
import { PLOT_HEIGHT } from './plot';
import { countFinished, readPoints, readText } from './read-points';
import { toPng, toSvg } from './to-svg';

export default function ChartView({ call, node }: LiveViewProps) {
  const locale = useLocale();
  const words = useMessages(chartMessages);
  const t = useMessages(dataMessages);
  const [ref, width] = usePlotWidth();
  const [chosen, choose] = useState<Chart['type']>();
  const list = node?.entries.get('points');
  const count = countFinished(list);
  const { queried, incomplete } = (call.output ?? {}) as Partial<ChartResult>;
  // In a share, a value may have been redacted.
  const points = useMemo(
    () => queried?.filter(({ value }) => typeof value === 'number') ?? readPoints(list, count),
    [queried, list, count],
  );
  if (call.state === 'failed' || call.state === 'denied') return null;
  const hidden = call.state === 'done' ? (queried?.length ?? count) - points.length : 0;

  const field = (key: string) => readText(node?.entries.get(key));
  const type = chosen ?? CHART_TYPES.find((name) => name === field('type')) ?? 'bar';
  const chart: Chart = { type, title: field('title'), unit: field('unit'), points };
  const name = chart.title.slice(0, 60) || words.untitled;
  const hasSeries = points.some(({ series }) => series !== points[0]?.series);
  const downloads = {
    PNG: async () => download(`${name}.png`, 'image/png', await toPng(toSvg(chart, locale))),
    SVG: () => download(`${name}.svg`, 'image/svg+xml', toSvg(chart, locale)),
    CSV: () => download(`${name}.csv`, 'text/csv', toCsv(chart, words)),
  };

  return (
    <figure className="tabular-nums">
      <figcaption className="min-h-11">
        <p className="wrap-anywhere font-semibold leading-6">{chart.title}</p>
        <p className="wrap-anywhere text-muted text-xs leading-5">{chart.unit}</p>
      </figcaption>
      <div ref={ref} style={{ height: `${PLOT_HEIGHT / 16}rem` }}>
        {width > 0 && (
          <svg
            role="img"
            aria-label={name}
            viewBox={`0 0 ${width} ${PLOT_HEIGHT}`}
            className="size-full overflow-visible"
          >
            <ChartPlot
              type={type}
              points={points}
              width={width}
              palette={PAGE_PALETTE}
              locale={locale}
              isWhole={hidden === 0 && (queried !== undefined || list?.open === false)}
            />
          </svg>
        )}
      </div>
      <div className="flex min-h-7 flex-wrap items-center gap-1.5 print:hidden">
        {call.state === 'done' &&
          CHART_TYPES.filter((one) => one !== 'stacked' || one === type || hasSeries).map((one) => (
            <button
              key={one}
              type="button"
              className="chip enabled:hover:border-accent/50 disabled:opacity-40 pointer-coarse:min-h-11"
              aria-pressed={one === type}
              data-chosen={one === type ? 'yes' : undefined}
              disabled={findChartFault(one, points) !== undefined}
              onClick={() => choose(one)}
            >
              {CHART_LABELS[one][locale]}
            </button>
          ))}
        <span className="ml-auto flex">
          {Object.entries(downloads).map(([format, save]) => (
            <Button
              key={format}
              variant="ghost"
              aria-label={words.download(format)}
              disabled={call.state !== 'done' || hidden > 0}
              className="px-1.5! text-xs! [&_svg]:size-3.5!"
              onClick={save}
            >
              <Download />
              {format}
            </Button>
          ))}
        </span>
      </div>
      {hidden > 0 && (
        <QuietNote Icon={EyeOff} warns>
          {words.redacted(hidden)}
        </QuietNote>
      )}
      {incomplete && (
        <QuietNote Icon={TriangleAlert} warns>
          {t.incomplete}
        </QuietNote>
      )}
      {queried && queried.length > TOLD_POINTS && (
        <QuietNote Icon={EyeOff}>{words.sawFirst(TOLD_POINTS)}</QuietNote>
      )}
    </figure>
  );
}

const BASE_FONT_PX = 16;

/** The element's width in the plot's units, which grow with the page's type, as on a projector. */
function usePlotWidth() {
  const [width, setWidth] = useState(0);
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const { fontSize } = getComputedStyle(document.documentElement);
      setWidth((element.clientWidth * BASE_FONT_PX) / Number.parseFloat(fontSize));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}
