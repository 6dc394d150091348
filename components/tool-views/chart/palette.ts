const SERIES = [
  ['#5558e3', '#9096ff'],
  ['#11a5a0', '#3fd2c7'],
  ['#ee9a1d', '#f7bd5a'],
  ['#e2568c', '#ff8ab5'],
  ['#3b9cf0', '#6dbcff'],
  ['#9a5fe0', '#c79bff'],
  ['#6fae3a', '#a0d869'],
  ['#e8683f', '#ff9770'],
  ['#2b6f8f', '#5b9dbd'],
  ['#8a91a5', '#8f96a8'],
] as const;

export interface Palette {
  series(index: number): string;
  ink: string;
  muted: string;
  line: string;
  axis: string;
  surface: string;
}

/** A colour as the browser paints it, whatever notation it was given in. */
function toRgb(colour: string): number[] {
  const canvas = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

/** In RGB. Nearer colours are taken for one another. */
const DISTINCT = 85;

let colours: { page: string; file: string }[] | undefined;

/** The accent leads, and the colours that are like it in either theme come last. */
function colourOf(index: number, use: 'page' | 'file'): string {
  if (!colours) {
    const style = getComputedStyle(document.body);
    const accents = ['light', 'dark'].map((theme) =>
      toRgb(style.getPropertyValue(`--accent-${theme}`)),
    );
    const distance = (pair: readonly string[]) =>
      Math.min(
        DISTINCT,
        ...pair.map((hex, theme) =>
          Math.hypot(...toRgb(hex).map((part, at) => part - (accents[theme]?.[at] ?? 0))),
        ),
      );
    const distances = new Map(SERIES.map((pair) => [pair, distance(pair)]));
    const others = SERIES.toSorted((a, b) => Number(distances.get(b)) - Number(distances.get(a)));
    colours = [
      { page: 'var(--color-accent)', file: `rgb(${accents[0]?.join(', ')})` },
      ...others.map(([light, dark]) => ({
        page: `color-mix(in srgb, ${light}, ${dark} var(--darkness))`,
        file: light,
      })),
    ];
  }
  return colours[index % colours.length]?.[use] ?? '';
}

export const PAGE_PALETTE: Palette = {
  series: (index) => colourOf(index, 'page'),
  ink: 'var(--color-ink)',
  muted: 'var(--color-muted)',
  line: 'var(--color-line)',
  axis: 'var(--color-line-strong)',
  surface: 'var(--color-surface)',
};

/** For a page that is written without a browser. */
export const STATIC_PALETTE: Palette = {
  ...PAGE_PALETTE,
  series(index) {
    const [light, dark] = SERIES[index % SERIES.length] ?? [];
    return index === 0
      ? 'var(--color-accent)'
      : `color-mix(in srgb, ${light}, ${dark} var(--darkness))`;
  },
};

/** Plain light colours, for slide and drawing programs that know no CSS. */
export const FILE_PALETTE: Palette = {
  series: (index) => colourOf(index, 'file'),
  ink: '#17181c',
  muted: '#636774',
  line: '#e6e7eb',
  axis: '#d0d2d9',
  surface: '#ffffff',
};
