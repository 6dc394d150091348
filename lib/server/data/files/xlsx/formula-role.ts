import type { Row } from '../sheet/grid';

const REFERENCE = /\$?([A-Z]{1,3})\$?(\d+)(?![\d(])/g;
const ADDS = /^(?:ROUND\()?(?:SUM\([$A-Z\d:, +]+\)|SUBTOTAL\(\d+,[$A-Z\d:, ]+\)|\+)+(?:,\s*\d\))?$/;

/** What a formula says of its row, if it draws only on other cells of its own column. */
export function formulaRole(formula: string, address: string): Row['role'] {
  // As Excel writes the totals of a defined table.
  if (/^SUBTOTAL\(\d+,\s*\S*\[.+\]\)$/.test(formula)) return 'total';
  const column = address.replace(/\d+$/, '');
  const references = [...formula.matchAll(REFERENCE)];
  if (/^SUMIFS?\([^!]*$/.test(formula) && references.some(([, own]) => own === column))
    return 'total';
  if (
    formula.includes('!') ||
    references.length === 0 ||
    references.some(([, own]) => own !== column)
  )
    return undefined;
  if (references.length === 1 && !/^SU/.test(formula)) return undefined;
  return ADDS.test(formula) ? 'total' : 'computed';
}
