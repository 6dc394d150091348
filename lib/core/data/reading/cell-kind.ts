import type { Cell } from '../table';
import { parseDate } from './parse-date';
import { parseNumber } from './parse-number';

/** What stands where a value is missing. */
export const PLACEHOLDER =
  /^(?:|\p{Sc}? *[-–—－]{1,3}|\/|n\/?a|null|none|nan|nil|\\N|无|暂无|#(?:N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!))$/iu;

export function kindOf(cell: Cell = null): 'empty' | 'number' | 'date' | 'text' {
  if (cell === null || PLACEHOLDER.test(String(cell))) return 'empty';
  if (parseNumber(cell, '.') || parseNumber(cell, ',')) return 'number';
  return parseDate(cell, 'day-first') || parseDate(cell, 'month-first') ? 'date' : 'text';
}
