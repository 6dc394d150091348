import { WIDEST_BAR } from './bars';
import { FigureText } from './figure-text';
import { textWidth } from './fit-text';
import type { MarksProps } from './plot';
import { arrival } from './use-eased';

/** How far the values of one sign reach. Gains are stacked up from zero, and losses down. */
export const stackOf = (values: (number | undefined)[], sign: number) =>
  values.reduce((sum: number, value = 0) => sum + (Math.sign(value) === sign ? value : 0), 0);

export function Stacks({ table, count, slot, x, y, palette, format }: MarksProps) {
  const { cells, rows, series } = table;
  const width = Math.min(slot * 0.72, WIDEST_BAR);
  const totals = rows.map(({ values }) => format(stackOf(values, 1) + stackOf(values, -1)));
  const hasTotals = totals.every((total) => textWidth(total) <= slot - 2);

  return (
    <>
      {cells.map(({ row, column, value }, index) => {
        const base = stackOf(rows[row]?.values.slice(0, column) ?? [], Math.sign(value));
        const ends = [y(base), y(base + value * arrival(index, count))];
        return (
          <g key={`${row}-${column}`} data-point={value}>
            <title>{`${rows[row]?.label} ${series[column]}: ${value}`}</title>
            <rect
              x={x(row) - width / 2}
              width={width}
              y={Math.min(...ends)}
              height={Math.max(...ends) - Math.min(...ends)}
              rx={2}
              fill={palette.series(column)}
              stroke={palette.surface}
            />
          </g>
        );
      })}
      {hasTotals &&
        rows.map(({ values }, row) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and rows never move.
          <FigureText key={row} x={x(row)} y={y(stackOf(values, 1)) - 7} fill={palette.ink}>
            {totals[row]}
          </FigureText>
        ))}
    </>
  );
}
