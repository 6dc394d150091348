import { fromDayCount } from '@/lib/core/data/reading/parse-date';
import type { Cell } from '@/lib/core/data/table';

/** Turns the number that a workbook stores into what its cell means. */
export type CellFormat = (number: number) => Cell;

const DAY_MS = 86_400_000;
const LAST_DAY = 2_958_465;

/** The formats that workbooks use without defining them, the Chinese ones included. */
function builtInCode(id: number): string {
  if (id === 22) return 'y h';
  if (id === 46) return '[h]';
  if ([18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56].includes(id)) return 'h';
  const isDate = (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? 'y' : '';
}

/** Undefined for a format under which a number is just that number. */
export function cellFormat(
  id: number,
  code = builtInCode(id),
  from1904 = false,
): CellFormat | undefined {
  if (/^0{2,32}$/.test(code)) {
    return (number) =>
      Number.isInteger(number) && number >= 0 ? String(number).padStart(code.length, '0') : number;
  }
  const symbols = code
    .slice(0, 255)
    .replace(/"[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^\]]*\]|general/gi, '');
  const hasTime = /[hs]/i.test(symbols);
  if (/[yd]/i.test(symbols) || (/m/i.test(symbols) && !hasTime)) {
    return (days) => (days >= 0 && days <= LAST_DAY ? fromDayCount(days, from1904, hasTime) : days);
  }
  return hasTime ? toDuration : undefined;
}

function toDuration(days: number): string {
  const seconds = Math.round((Math.abs(days) * DAY_MS) / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (days < 0 ? '-' : '') + parts.map((part) => String(part).padStart(2, '0')).join(':');
}
