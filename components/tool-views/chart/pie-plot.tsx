import { arc, type PieArcDatum, pie } from 'd3-shape';
import { MAX_SLICES } from '@/lib/tools/chart/chart';
import { textWidth, wrap } from './fit-text';
import { PLOT_HEIGHT, type PlotProps } from './plot';
import { LINE_HEIGHT, TextLines } from './text-lines';
import { arrival, useEased } from './use-eased';

const MIDDLE = PLOT_HEIGHT / 2;
const SHARE_WIDTH = 48;

interface PiePlotProps extends PlotProps {
  /** The total and the shares are unknown until the last point has come. */
  isWhole: boolean;
  totalLabel: string;
}

export function PiePlot({ points, width, palette, format, isWhole, totalLabel }: PiePlotProps) {
  const slices = points.filter(({ value }) => value >= 0).slice(0, MAX_SLICES);
  const [count, closed] = useEased<[number, number]>(slices.length, Number(isWhole));
  const total = slices.reduce((sum, { value }) => sum + value, 0);
  const isWide = width >= 520;
  const radius = Math.min(128, width * (isWide ? 0.2 : 0.17));
  const centre = isWide ? width * 0.24 : radius;
  const left = centre + radius + (isWide ? width * 0.07 : 14);
  const right = isWide ? width * 0.96 : width;
  const valueWidth = isWide
    ? Math.max(0, ...slices.map(({ value }) => textWidth(format(value)))) + 16
    : 0;
  const labelWidth = right - left - 16 - valueWidth - SHARE_WIDTH;
  const pitch = Math.min(isWide ? 44 : 52, PLOT_HEIGHT / Math.max(count, 1));

  // The ring stays open while more may come.
  const turns = closed + (1 - closed) * (count / (count + 1.5));
  const arcs = pie<number>()
    .sortValues(null)
    .endAngle(2 * Math.PI * turns)(slices.map(({ value }, index) => value * arrival(index, count)));
  const outline = arc<PieArcDatum<number>>()
    .innerRadius(radius * 0.64)
    .outerRadius(radius)
    .cornerRadius(radius / 24)
    .padAngle(0.018);

  return (
    <>
      <g transform={`translate(${centre} ${MIDDLE})`} textAnchor="middle">
        <circle
          r={radius * 0.82}
          fill="none"
          stroke={palette.line}
          strokeWidth={radius * 0.36}
          opacity={(1 - closed) * 0.6}
        />
        {arcs.map((slice) => (
          <path
            key={slice.index}
            data-point={slices[slice.index]?.value}
            d={outline(slice) ?? ''}
            fill={palette.series(slice.index)}
          >
            <title>{`${slices[slice.index]?.label}: ${slices[slice.index]?.value}`}</title>
          </path>
        ))}
        {isWhole && (
          <g opacity={closed}>
            <text y={radius * 0.05} fontSize={radius * 0.24} fontWeight={600} fill={palette.ink}>
              {format(total)}
            </text>
            <text y={radius * 0.08 + 15} fill={palette.muted}>
              {totalLabel}
            </text>
          </g>
        )}
      </g>
      {slices.map(({ label, value }, index) => {
        const lines = wrap(label, labelWidth, Math.floor(pitch / LINE_HEIGHT + 0.01));
        return (
          <g
            // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and slices never move.
            key={index}
            transform={`translate(0 ${MIDDLE + pitch * (index + 0.5 - count / 2)})`}
            opacity={arrival(index, count)}
          >
            {index > 0 && (
              <line x1={left} x2={right} y1={-pitch / 2} y2={-pitch / 2} stroke={palette.line} />
            )}
            <circle cx={left + 4} r={4} fill={palette.series(index)} />
            <TextLines
              lines={lines}
              x={left + 16}
              y={4 - ((lines.length - 1) * LINE_HEIGHT) / 2}
              fill={palette.ink}
            />
            <text x={right - SHARE_WIDTH - 8} y={4} textAnchor="end" fill={palette.muted}>
              {isWide && format(value)}
            </text>
            <text
              x={right}
              y={4}
              textAnchor="end"
              fontWeight={600}
              fill={palette.ink}
              opacity={closed}
            >
              {isWhole && total > 0 && `${((100 * value) / total).toFixed(1)}%`}
            </text>
          </g>
        );
      })}
    </>
  );
}
