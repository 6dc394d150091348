import { area, curveMonotoneX, line } from 'd3-shape';
import { useId } from 'react';
import { FigureText } from './figure-text';
import { textWidth } from './fit-text';
import type { MarksProps } from './plot';
import { arrival } from './use-eased';

const DOTS_FROM_SLOT = 14;

export function Lines({ table, count, slot, x, y, palette, format }: MarksProps) {
  const id = useId().replace(/\W/g, '');
  const { cells, rows, series } = table;
  const isAlone = series.length === 1;
  const hasFigures = isAlone && cells.every(({ value }) => textWidth(format(value)) + 4 <= slot);

  return series.map((name, column) => {
    const color = palette.series(column);
    const own = cells
      .map((cell, index) => ({ ...cell, grown: arrival(index, count) }))
      .filter((cell) => cell.column === column)
      .sort((a, b) => a.row - b.row);
    // A new point slides out of the one before it, so the line seems to be drawn by a pen.
    const dots = own.map((cell, index) => {
      const { row, value } = own[index - 1] ?? cell;
      const at: [number, number] = [
        x(row + (cell.row - row) * cell.grown),
        y(value + (cell.value - value) * cell.grown),
      ];
      const isDip = cell.value < value && cell.value <= (own[index + 1] ?? cell).value;
      return { ...cell, at, isBelow: isDip && at[1] < y(-Infinity) - 22 };
    });
    const path = dots.filter(({ grown }) => grown > 0).map(({ at }) => at);

    return (
      <g key={name}>
        <linearGradient id={`${id}-${column}`} x2="0" y2="1">
          <stop stopColor={color} stopOpacity={isAlone ? 0.26 : 0.07} />
          <stop offset="1" stopColor={color} stopOpacity={0} />
        </linearGradient>
        <path
          d={
            area()
              .curve(curveMonotoneX)
              .y0(y(-Infinity))
              .y1((at) => at[1])(path) ?? ''
          }
          fill={`url(#${id}-${column})`}
          pointerEvents="none"
        />
        <path
          d={line().curve(curveMonotoneX)(path) ?? ''}
          fill="none"
          stroke={color}
          strokeWidth={slot < DOTS_FROM_SLOT ? 1.75 : 2.5}
          strokeLinecap="round"
          strokeLinejoin="round"
        />
        {dots.map(({ row, value, grown, at, isBelow }, index) => {
          const isLast = index === dots.length - 1;
          return (
            <g
              key={row}
              data-point={value}
              transform={`translate(${at})`}
              opacity={Math.ceil(grown)}
            >
              <title>{`${rows[row]?.label} ${name}: ${value}`}</title>
              <circle r={9} fill={color} opacity={isLast ? 0.16 : 0} />
              {(isLast || slot >= DOTS_FROM_SLOT) && (
                <circle
                  r={3.5}
                  fill={isLast ? color : palette.surface}
                  stroke={color}
                  strokeWidth={2}
                />
              )}
              {hasFigures && (
                <FigureText y={isBelow ? 21 : -13} fill={palette.ink} opacity={grown}>
                  {format(value)}
                </FigureText>
              )}
            </g>
          );
        })}
      </g>
    );
  });
}
