import { groupDigits } from './group-digits';

export function formatDuration(ms: number): string {
  if (ms < 100) return `${Math.round(Math.max(ms, 0))} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Most answers cost less than one fen, so small sums keep four places. */
export function formatCost(cny: number): string {
  if (cny > 0 && cny < 0.0001) return '<¥0.0001';
  return `¥${groupDigits(cny.toFixed(cny > 0 && cny < 0.1 ? 4 : 2))}`;
}

/** Not `Intl.NumberFormat`, whose first use costs the page 10 ms. */
export function formatCount(count: number): string {
  return groupDigits(String(count));
}
