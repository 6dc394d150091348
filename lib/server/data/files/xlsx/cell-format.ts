import { fromDayCount } from '@/lib/core/data/reading/parse-date';
import type { Cell } from '@/lib/core/data/table';

/** What a workbook's style says about a cell. */
export interface CellFormat {
  /** Turns the number that is stored into what the cell means. */
  read?(number: number): Cell;
  unit?: string;
  indent?: number;
}

const LAST_DAY = 2_958_465;
/** No duration that is shown as a time of day lasts this long. */
const YEAR_DAYS = 366;
const LITERAL = /"[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^\]]*\]|general/gi;

/** The formats that workbooks use without defining them, the Chinese ones included. */
function builtInCode(id: number): string {
  if (id === 22) return 'y h';
  if (id === 46) return '[h]';
  if (id === 47) return 'ss.0';
  if ([18, 19, 20, 21, 32, 33, 34, 35, 45, 55, 56].includes(id)) return 'h';
  const isDate = (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? 'y' : '';
}

export function cellFormat(id: number, code = builtInCode(id), from1904 = false): CellFormat {
  if (/^0{2,32}$/.test(code)) {
    return {
      read: (number) =>
        Number.isInteger(number) && number >= 0
          ? String(number).padStart(code.length, '0')
          : number,
    };
  }
  const [shown = ''] = code.slice(0, 255).match(/^("[^"]*"|\\.|[^;])*/) ?? [];
  const perSecond = /s\]?\.0/i.test(shown) ? 1000 : 1;
  const symbols = shown.replace(LITERAL, '').replace(/(?<=s\]?)\.0+/i, '');
  // Beside the places of digits, letters are a unit, as in 0.00 USD.
  if (/[#0?]/.test(symbols) || !/[ymdhs]|aaa/i.test(symbols)) return { unit: unitOf(shown) };

  const hasTime = /[hs]/i.test(symbols);
  const hasDay = /[yd]|aaa/i.test(symbols) || !hasTime;
  const isElapsed = symbols.includes('[');
  return {
    read(days) {
      if (!hasDay && (isElapsed || days < YEAR_DAYS)) return toDuration(days, perSecond);
      return days >= 0 && days <= LAST_DAY
        ? fromDayCount(days, from1904, hasTime, perSecond)
        : days;
    },
  };
}

/** A format that shows thousands, or puts in a point of its own, has a unit that the stored number isn't in. */
function unitOf(code: string): string | undefined {
  const [, currency] = code.match(/\[\$([^\]-]+)/) ?? [];
  const text = code.replace(/\[[^\]]*\]|[_*].|general|(?<=0)E[+-]/gi, '');
  const isScaled = /[0#],+(?![0#])|[\\!"]\./.test(text);
  return (
    currency ??
    text.replace(/["\\]/g, '').match(isScaled ? /[A-Z]*\p{Sc}/u : /[\p{L}\p{Sc}]+/u)?.[0]
  );
}

function toDuration(days: number, perSecond: number): string {
  const ticks = Math.round(Math.abs(days) * 86_400 * perSecond);
  const seconds = Math.floor(ticks / perSecond);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const fraction = perSecond > 1 ? `.${String(ticks % perSecond).padStart(3, '0')}` : '';
  return (
    (days < 0 ? '-' : '') + parts.map((part) => String(part).padStart(2, '0')).join(':') + fraction
  );
}
