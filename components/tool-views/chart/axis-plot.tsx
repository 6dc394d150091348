import { scaleLinear } from 'd3-scale';
import { useMemo } from 'react';
import { tabulate } from '@/lib/tools/chart/chart';
import { Bars } from './bars';
import { shorten, textWidth, wrap } from './fit-text';
import { Lines } from './lines';
import { PLOT_HEIGHT, type PlotProps } from './plot';
import { TextLines } from './text-lines';
import { arrival, useEased } from './use-eased';

const TOP = 44;
const BOTTOM = PLOT_HEIGHT - 50;
const TICKS = 4;
/** Labels are thinned out before they get less room than three Chinese characters need. */
const NARROWEST_LABEL = 37;

export function AxisPlot({
  type,
  points,
  width,
  palette,
  format,
}: PlotProps & { type: 'bar' | 'line' }) {
  const table = useMemo(() => tabulate(points), [points]);
  const { rows, series } = table;
  const scale = useMemo(
    () =>
      valueScale(
        points.map(({ value }) => value),
        type,
      ),
    [points, type],
  );
  const [lowest = 0, highest = 1] = scale.domain();
  const ticks = scale.ticks(TICKS);
  const margin = Math.max(24, ...ticks.map((tick) => textWidth(format(tick)))) + 10;

  const [count, rowCount, seriesCount, low, high, left] = useEased<
    [number, number, number, number, number, number]
  >(points.length, rows.length || 1, series.length || 1, lowest, highest, margin);
  const slot = (width - left) / rowCount;
  const x = (row: number) => Math.min(left + slot * (row + 0.5), width);
  const y = scaleLinear([low, high], [BOTTOM, TOP]).clamp(true);
  // A tick waits until the easing scale has nearly reached it.
  const slack = (high - low) / 50;
  const labels = useMemo(() => fitLabels(rows, width - margin), [rows, width, margin]);
  const Marks = type === 'bar' ? Bars : Lines;

  return (
    <>
      {ticks.map((tick) => (
        <g
          key={tick}
          transform={`translate(0 ${y(tick)})`}
          opacity={tick < low - slack || tick > high + slack ? 0 : 1}
        >
          <line
            x1={left}
            x2={width}
            stroke={tick === 0 ? palette.axis : palette.line}
            strokeDasharray={tick === 0 ? undefined : '3 4'}
          />
          <text x={left - 10} y={4} textAnchor="end" fill={palette.muted}>
            {points.length > 0 && format(tick)}
          </text>
        </g>
      ))}
      {labels.map(({ row, lines, half }) => (
        <TextLines
          key={row}
          lines={lines}
          x={Math.min(x(row), width - half)}
          y={BOTTOM + 18}
          opacity={arrival(row, rowCount) ** 3}
          textAnchor="middle"
          fill={palette.muted}
        />
      ))}
      <Marks {...{ table, count, seriesCount, slot, x, y, palette, format }} />
      {series.length > 1 && <Legend names={series} width={width} palette={palette} />}
    </>
  );
}

function valueScale(values: number[], type: 'bar' | 'line') {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  // A bar's length is its value. A line that stays far from zero may leave zero out.
  if (type === 'line' && values.length > 0 && low > high / 2) {
    const padding = Math.max((high - low) / 10, high / 100);
    [low, high] = [low - padding, high + padding];
  } else [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  // Leaves room for a figure under the lowest bar.
  if (low < 0 && type === 'bar') low -= (high - low) / 12;
  return scaleLinear()
    .domain([low, high === low ? 1 : high])
    .nice(TICKS);
}

function fitLabels(rows: { label: string }[], width: number) {
  const widest = Math.max(...rows.map(({ label }) => textWidth(label)));
  const slot = width / rows.length;
  const longestWord = Math.max(
    ...rows.flatMap(({ label }) => label.match(/[!-~]+/g) ?? []).map(textWidth),
  );
  const needed = Math.min(widest, Math.max(NARROWEST_LABEL, Math.min(longestWord, 72)));
  const every = Math.ceil((needed + (slot < 16 ? 20 : 4)) / slot);
  return rows.flatMap(({ label }, row) => {
    if (row % every !== 0) return [];
    const lines = wrap(label, Math.min(slot * every - (slot > 72 ? 16 : 4), 160), 3);
    return { row, lines, half: Math.max(...lines.map(textWidth)) / 2 };
  });
}

function Legend({
  names,
  width,
  palette,
}: { names: string[] } & Pick<PlotProps, 'width' | 'palette'>) {
  let next = 0;
  return names.map((name, index) => {
    const text = shorten(name, width / names.length - 24);
    const start = next;
    next += textWidth(text) + Math.min(32, width / names.length - textWidth(text));
    return (
      <g key={name} transform={`translate(${start} 16)`}>
        <circle cx={4} r={4} fill={palette.series(index)} />
        <text x={13} y={4} fill={palette.ink}>
          {text}
        </text>
      </g>
    );
  });
}
