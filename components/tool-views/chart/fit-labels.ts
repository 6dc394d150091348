import { shorten, textWidth, wrap } from './fit-text';
import { LINE_HEIGHT } from './text-lines';

export const SLANT_DEGREES = 50;
const SLANT = (SLANT_DEGREES * Math.PI) / 180;
const LEVEL_HEIGHT = 50;
const LONGEST_SLANTED = 150;
/** Labels are thinned out before they get less room than three Chinese characters need. */
const NARROWEST_LABEL = 37;

/**
 * An axis's labels: level where they fit, and slanted where they would be cut. A line's labels may
 * be thinned out, but every bar needs its own. `margin` is the room to the left of the axis.
 */
export function fitLabels(texts: string[], width: number, margin: number, needsAll: boolean) {
  const slot = width / texts.length;
  const widest = Math.max(0, ...texts.map(textWidth));
  const longestWord = Math.max(
    0,
    ...texts.flatMap((text) => text.match(/[!-~]+/g) ?? []).map(textWidth),
  );
  const needed = Math.min(widest, Math.max(NARROWEST_LABEL, Math.min(longestWord, 72)));
  const every = Math.ceil((needed + (slot < 16 ? 20 : 4)) / slot);
  const room = Math.min(slot * every - (slot > 72 ? 16 : 4), 160);
  const level = place(texts, every, (text) => wrap(text, room, 3));

  const slantedEvery = Math.ceil((LINE_HEIGHT + 1) / slot);
  const isCut = level.some(({ lines }) => lines.some((line) => line.endsWith('…')));
  if (!isCut && !(needsAll && every > 1 && slantedEvery === 1)) {
    return { labels: level, isSlanted: false, height: LEVEL_HEIGHT, indent: 0 };
  }
  const labels = place(texts, slantedEvery, (text) => [shorten(text, LONGEST_SLANTED)]);
  const overhangs = labels.map(
    ({ row, half }) => 2 * half * Math.cos(SLANT) - margin - slot * (row + 0.5),
  );
  const height = Math.max(LEVEL_HEIGHT, 18 + Math.min(widest, LONGEST_SLANTED) * Math.sin(SLANT));
  return { labels, isSlanted: true, height, indent: Math.max(0, ...overhangs) };
}

function place(texts: string[], every: number, toLines: (text: string) => string[]) {
  return texts.flatMap((text, row) => {
    if (row % every !== 0) return [];
    const lines = toLines(text);
    return { row, lines, half: Math.max(...lines.map(textWidth)) / 2 };
  });
}
