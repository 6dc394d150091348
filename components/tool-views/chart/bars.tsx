import { useId } from 'react';
import { FigureText } from './figure-text';
import { textWidth } from './fit-text';
import type { MarksProps } from './plot';
import { arrival } from './use-eased';

export const WIDEST_BAR = 56;

export function Bars({ table, count, seriesCount, slot, x, y, palette, format }: MarksProps) {
  const id = useId().replace(/\W/g, '');
  const { cells, rows, series } = table;
  const pitch = Math.min((slot * 0.72) / seriesCount, WIDEST_BAR);
  const width = series.length > 1 ? pitch * 0.9 : pitch;
  const room = series.length > 1 ? pitch : slot - 2;
  const hasFigures = cells.every(({ value }) => textWidth(format(value)) <= room);

  return (
    <>
      {series.map((name, column) => (
        <linearGradient key={name} id={`${id}-${column}`} x2="0" y2="1">
          <stop stopColor={palette.series(column)} />
          <stop offset="1" stopColor={palette.series(column)} stopOpacity={0.62} />
        </linearGradient>
      ))}
      {cells.map(({ row, column, value }, index) => {
        const grown = arrival(index, count);
        const centre = x(row) + pitch * (column - (seriesCount - 1) / 2);
        const end = y(value * grown);
        // A lone series shows a loss in a second colour.
        const fill = value < 0 && series.length === 1 ? palette.series(3) : `url(#${id}-${column})`;
        return (
          <g key={`${row}-${column}`} data-point={value}>
            <title>{`${rows[row]?.label} ${series[column]}: ${value}`}</title>
            <path d={barPath(centre - width / 2, width, y(0), end)} fill={fill} />
            {hasFigures && (
              <FigureText
                x={centre}
                y={end + (value < 0 ? 15 : -7)}
                fill={palette.ink}
                opacity={grown}
              >
                {format(value)}
              </FigureText>
            )}
          </g>
        );
      })}
    </>
  );
}

/** Square on the axis, and rounded at the end that carries the value. */
function barPath(left: number, width: number, base: number, end: number): string {
  const radius = Math.min(6, width / 2, Math.abs(end - base));
  const turn = end < base ? -radius : radius;
  return `M${left},${base}V${end - turn}q0,${turn} ${radius},${turn}h${width - 2 * radius}q${radius},0 ${radius},${-turn}V${base}Z`;
}
