import type { Unit } from '@/lib/tools/weather/weather-report';

/** Hues by degrees Celsius, so that a colour means the same warmth in every city. */
const HUES = [
  [-20, 285],
  [-5, 250],
  [5, 215],
  [13, 165],
  [20, 100],
  [27, 65],
  [38, 25],
] as const;

export function temperatureColor(degrees: number, unit: Unit): string {
  const celsius = Math.max(-19.9, Math.min(38, unit === 'c' ? degrees : (degrees - 32) / 1.8));
  const above = HUES.findIndex(([limit]) => celsius <= limit);
  const [from, fromHue] = HUES[above - 1] ?? HUES[0];
  const [to, toHue] = HUES[above] ?? HUES[1];
  const hue = fromHue + ((toHue - fromHue) * (celsius - from)) / (to - from);
  // Yellow is muddy unless it is lighter than its neighbours.
  const lightness = 0.7 + 0.15 * Math.max(0, 1 - Math.abs(hue - 100) / 110);
  return `oklch(${lightness.toFixed(2)} 0.14 ${hue.toFixed(0)})`;
}

export function formatReading(value: number | null, suffix: string): string {
  return value === null ? '–' : `${Math.round(value)}${suffix}`.replace('-', '−');
}
