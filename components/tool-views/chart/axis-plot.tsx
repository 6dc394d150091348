import { scaleLinear } from 'd3-scale';
import { useMemo } from 'react';
import { tabulate } from '@/lib/tools/chart/chart';
import { Bars } from './bars';
import { fitLabels, SLANT_DEGREES } from './fit-labels';
import { shorten, textWidth } from './fit-text';
import { Lines } from './lines';
import { PLOT_HEIGHT, type PlotProps } from './plot';
import { Stacks, stackOf } from './stacks';
import { TextLines } from './text-lines';
import { arrival, useEased } from './use-eased';

const TICKS = 4;
const LEGEND_ROW = 18;

export function AxisPlot({
  type,
  points,
  width,
  palette,
  format,
  writeLabel,
}: PlotProps & { type: 'bar' | 'stacked' | 'line'; writeLabel(label: string): string }) {
  const table = useMemo(() => {
    const { rows, ...rest } = tabulate(points);
    return { ...rest, rows: rows.map((row) => ({ ...row, label: writeLabel(row.label) })) };
  }, [points, writeLabel]);
  const { rows, series } = table;
  const scale = useMemo(
    () =>
      valueScale(
        type === 'stacked'
          ? rows.flatMap(({ values }) => [stackOf(values, 1), stackOf(values, -1)])
          : points.map(({ value }) => value),
        type === 'line' ? type : 'bar',
      ),
    [points, rows, type],
  );
  const [lowest = 0, highest = 1] = scale.domain();
  const ticks = scale.ticks(TICKS);
  const margin = Math.max(24, ...ticks.map((tick) => textWidth(format(tick)))) + 10;

  const legend = useMemo(() => placeLegend(series, width), [series, width]);
  const axis = useMemo(
    () =>
      fitLabels(
        rows.map(({ label }) => label),
        width - margin,
        margin,
        type !== 'line',
      ),
    [rows, width, margin, type],
  );

  const [count, rowCount, seriesCount, low, high, left, top, bottom] = useEased<
    [number, number, number, number, number, number, number, number]
  >(
    points.length,
    rows.length || 1,
    series.length || 1,
    lowest,
    highest,
    margin + axis.indent,
    44 + (legend.at(-1)?.y ?? 0),
    PLOT_HEIGHT - axis.height,
  );
  const slot = (width - left) / rowCount;
  const x = (row: number) => Math.min(left + slot * (row + 0.5), width);
  const y = scaleLinear([low, high], [bottom, top]).clamp(true);
  // A tick waits until the easing scale has nearly reached it.
  const slack = (high - low) / 50;
  const Marks = { bar: Bars, stacked: Stacks, line: Lines }[type];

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
      {axis.labels.map(({ row, lines, half }) => (
        <TextLines
          key={row}
          lines={lines}
          x={0}
          transform={
            axis.isSlanted
              ? `translate(${x(row) + 4} ${bottom + 12}) rotate(${-SLANT_DEGREES})`
              : `translate(${Math.min(x(row), width - half)} ${bottom + 18})`
          }
          opacity={arrival(row, rowCount) ** 3}
          textAnchor={axis.isSlanted ? 'end' : 'middle'}
          fill={palette.muted}
        />
      ))}
      <Marks {...{ table, count, seriesCount, slot, x, y, palette, format }} />
      {legend.map(({ text, ...at }, index) => (
        <g key={series[index]} transform={`translate(${at.x} ${16 + at.y})`}>
          <circle cx={4} r={4} fill={palette.series(index)} />
          <text x={13} y={4} fill={palette.ink}>
            {text}
          </text>
        </g>
      ))}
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

/** Names flow onto more rows rather than being cut. One series needs no legend. */
function placeLegend(names: string[], width: number) {
  if (names.length < 2) return [];
  let [x, y] = [0, 0];
  return names.map((name) => {
    const text = shorten(name, width - 13);
    if (x > 0 && x + 13 + textWidth(text) > width) [x, y] = [0, y + LEGEND_ROW];
    const placed = { text, x, y };
    x += textWidth(text) + 30;
    return placed;
  });
}
