import type { ScaleLinear } from 'd3-scale';
import type { Point, tabulate } from '@/lib/tools/chart/chart';
import type { FormatValue } from './format-value';
import type { Palette } from './palette';

/** Every kind of chart has this height from its first fragment on, so nothing below it moves. */
export const PLOT_HEIGHT = 300;

export interface PlotProps {
  points: Point[];
  width: number;
  palette: Palette;
  format: FormatValue;
}

/** What bars and lines are drawn with. */
export interface MarksProps extends Pick<PlotProps, 'palette' | 'format'> {
  table: ReturnType<typeof tabulate>;
  /** Eased, as are the positions. */
  count: number;
  seriesCount: number;
  /** The width that each label has. */
  slot: number;
  x(row: number): number;
  y: ScaleLinear<number, number>;
}
