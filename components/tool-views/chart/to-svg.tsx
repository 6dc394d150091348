import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Locale } from '@/lib/core/i18n/locale';
import type { Chart } from '@/lib/tools/chart/chart';
import { ChartPlot } from './chart-plot';
import { FONT_SIZE, shorten, textWidth } from './fit-text';
import { FILE_PALETTE } from './palette';
import { PLOT_HEIGHT } from './plot';

const WIDTH = 800;
const PADDING = 32;
const HEADER = 78;
const HEIGHT = HEADER + PLOT_HEIGHT + 16;
const INNER = WIDTH - 2 * PADDING;
const FONTS =
  '"Segoe UI", Helvetica, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

/** A file that stands alone, and is the same from a phone in dark mode as from a desk. */
export function toSvg({ type, title, unit, points }: Chart, locale: Locale): string {
  const { ink, muted, surface } = FILE_PALETTE;
  const titleSize = Math.min(18, (FONT_SIZE * INNER) / textWidth(title));
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() =>
    root.render(
      <svg width={WIDTH} height={HEIGHT} viewBox={`0 0 ${WIDTH} ${HEIGHT}`} fontFamily={FONTS}>
        <title>{title}</title>
        <rect width={WIDTH} height={HEIGHT} fill={surface} />
        <text x={PADDING} y={44} fontSize={titleSize} fontWeight={600} fill={ink}>
          {title}
        </text>
        <text x={PADDING} y={65} fontSize={FONT_SIZE} fill={muted}>
          {shorten(unit, INNER)}
        </text>
        <g transform={`translate(${PADDING} ${HEADER})`}>
          <ChartPlot
            type={type}
            points={points}
            width={INNER}
            palette={FILE_PALETTE}
            locale={locale}
            isWhole
          />
        </g>
      </svg>,
    ),
  );
  const markup = new XMLSerializer().serializeToString(holder.firstChild as Node);
  root.unmount();
  return `<?xml version="1.0" encoding="UTF-8"?>\n${markup}\n`;
}

/** At twice the size, to stay sharp on a slide. */
export async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * WIDTH, 2 * HEIGHT);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
