import { finishedValue, type JsonNode } from '@/lib/client/reply/live-json';
import { MAX_POINTS, MAX_TEXT, MAX_VALUE, type Point } from '@/lib/tools/chart/chart';

/** How many points are whole. A point is not until its brace closes: its series may yet come. */
export function countFinished(list: JsonNode | undefined): number {
  if (list?.kind !== 'array') return 0;
  return Math.min(list.items.length - (list.items.at(-1)?.open ? 1 : 0), MAX_POINTS);
}

/** These arguments are not validated yet, so whatever can't be plotted is left out. */
export function readPoints(list: JsonNode | undefined, count = countFinished(list)): Point[] {
  if (list?.kind !== 'array') return [];
  return list.items.slice(0, count).flatMap((item) => {
    const { label, value, series } = Object(finishedValue(item));
    if (typeof value !== 'number' || Math.abs(value) > MAX_VALUE) return [];
    return { label: drawable(label), value, series: drawable(series) };
  });
}

export function readText(node: JsonNode | undefined): string {
  return node?.kind === 'string' ? drawable(node.text) : '';
}

/** XML has no way to hold a control character. */
function drawable(text: unknown): string {
  if (typeof text !== 'string' && typeof text !== 'number') return '';
  return String(text)
    .slice(0, MAX_TEXT)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');
}
