import { memo, useMemo } from 'react';
import type { Locale } from '@/lib/core/i18n/locale';
import { chartMessages } from '@/lib/core/i18n/messages/tool-views';
import type { Chart } from '@/lib/tools/chart/chart';
import { AxisPlot } from './axis-plot';
import { dateWriter } from './date-labels';
import { FONT_SIZE } from './fit-text';
import { valueFormat } from './format-value';
import { PiePlot } from './pie-plot';
import type { PlotProps } from './plot';

interface ChartPlotProps extends Omit<PlotProps, 'format'> {
  type: Chart['type'];
  isWhole: boolean;
  locale: Locale;
}

/** The drawing that the page and the downloaded file share. It renders only when a point ends. */
export const ChartPlot = memo(function ChartPlot({
  type,
  isWhole,
  locale,
  ...plot
}: ChartPlotProps) {
  const format = useMemo(
    () =>
      valueFormat(
        plot.points.map(({ value }) => value),
        locale,
      ),
    [plot.points, locale],
  );
  const writeLabel = useMemo(
    () =>
      dateWriter(
        plot.points.map(({ label }) => label),
        locale,
      ),
    [plot.points, locale],
  );
  return (
    <g fontSize={FONT_SIZE}>
      {type === 'pie' ? (
        <PiePlot
          {...plot}
          points={plot.points.map((point) => ({ ...point, label: writeLabel(point.label) }))}
          format={format}
          isWhole={isWhole}
          totalLabel={chartMessages[locale].total}
        />
      ) : (
        <AxisPlot {...plot} {...{ format, type, writeLabel }} />
      )}
    </g>
  );
});
