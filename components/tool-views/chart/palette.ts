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

const pair = (index: number) => SERIES[index % SERIES.length] ?? SERIES[0];

export const PAGE_PALETTE: Palette = {
  series: (index) => `light-dark(${pair(index).join(', ')})`,
  ink: 'var(--color-ink)',
  muted: 'var(--color-muted)',
  line: 'var(--color-line)',
  axis: 'var(--color-line-strong)',
  surface: 'var(--color-surface)',
};

/** Plain light colours, for slide and drawing programs that know no CSS. */
export const FILE_PALETTE: Palette = {
  series: (index) => pair(index)[0],
  ink: '#17181c',
  muted: '#636774',
  line: '#e6e7eb',
  axis: '#d0d2d9',
  surface: '#ffffff',
};
