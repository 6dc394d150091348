import { kindOf } from '@/lib/core/data/reading/cell-kind';
import { note } from '@/lib/core/data/reading/notes';
import { findDecimalMark, parseNumber } from '@/lib/core/data/reading/parse-number';
import type { Cell } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import type { Row } from './grid';

const WORDS = String.raw`(?:grand |sub[- ]?)?totals?|sum|summe|gesamt(?:summe)?|[合总總小共累]\s*[计計]|总和|汇总`;
const AVERAGE = 'average|mean|平均值?';
const HINT = /total|sum|gesamt|average|mean|[计計和总均]/i;
const WHOLE_LABEL = new RegExp(
  String.raw`^(?:${WORDS}|${AVERAGE})\s*(?:[(（].*[)）])?\s*[:：]?$`,
  'i',
);
/** As in "East Total" and "华东小计", but also "Total Energies". */
const PART_OF_LABEL = new RegExp(
  `^(?:${WORDS})(?![a-z])[ :：-]*|[ -]*(?<![a-z])(?:${WORDS})[:：]?$`,
  'i',
);
/** Nothing but a total is called this. */
const CERTAIN = /^(grand total|sub[- ]?total|[合总總]\s*[计計])[:：]?$|(小\s*[计計]|合计)[:：]?$/i;
const MAX_LABEL_LENGTH = 60;
const MAX_NOTES = 3;

/** The rows that add up other rows. A name alone rarely decides: the sums are checked. */
export function findTotals(rows: Row[], valueColumns: Set<number>) {
  const labels = new Map<number, string>();
  for (let index = 0; index < rows.length; index++) {
    const label = rows[index]?.cells.find(isTotalLabel);
    if (label) labels.set(index, String(label));
  }

  const sample = rows.slice(0, 100).filter((_, index) => !labels.has(index));
  const describing = (sample[0]?.cells ?? []).flatMap((_, at) => {
    const count = sample.filter(({ cells }) => ['text', 'date'].includes(kindOf(cells[at]))).length;
    return count >= sample.length * 0.6 ? [at] : [];
  });
  const gapsIn = ({ cells }: Row) =>
    describing.filter((at) => kindOf(cells[at]) === 'empty').length;
  const last = rows.at(-1);
  if (last && describing.length > 0 && gapsIn(last) === describing.length) {
    if (!labels.has(rows.length - 1)) labels.set(rows.length - 1, '');
  }

  const totals = new Set<Row>();
  const notes: Localized[] = [];
  // What most rows are called is their kind, and no total.
  if (labels.size === 0 || labels.size > rows.length * 0.6 + 1) return { totals, notes };

  const columns: NumberColumn[] = [];
  for (const at of valueColumns) {
    if (!describing.includes(at)) columns.push(readNumbers(rows, at));
  }
  // Each holds a sum for every column: of the rows since the last total, since the last total of
  // subtotals, and since the start.
  const zeros = () => columns.map(() => 0);
  const [group, section, above] = [zeros(), zeros(), zeros()];
  // For a total on top. The rows below it are not judged yet, so both outcomes are tried.
  const plainLabels = new Set(
    [...labels].flatMap(([at, label]) => (WHOLE_LABEL.test(label) ? [at] : [])),
  );
  const wholes = [labels, plainLabels].map((skipped) =>
    columns.map((numbers) =>
      numbers.reduce((sum, number, at) => (skipped.has(at) ? sum : sum + (number || 0)), 0),
    ),
  );
  let groupSize = 0;

  for (const [index, row] of rows.entries()) {
    const label = labels.get(index);
    if (label !== undefined) {
      const own = columns.map((numbers) => numbers[index] ?? Number.NaN);
      const ofGroup = addsUp(own, group);
      const isSum = ofGroup || [section, above, ...wholes].some((sums) => addsUp(own, sums));
      const isWhole = WHOLE_LABEL.test(label);
      const subject = label.replace(PART_OF_LABEL, '');
      const namesGroup = subject !== '' && rows[index - 1]?.cells.includes(subject);
      const isSparse = label !== '' && gapsIn(row) > 0;
      const isAtEnd = labels.has(rows.length - 1) && index >= rows.length - 2;
      // A name such as "Total Energies" can equal a sum by chance, so more must speak for it.
      const isOnlyLabel = label === '' || describing.length <= 1;
      const sumsSeveral = (ofGroup ? groupSize : rows.length - 1) > 1;
      const isTotal = isSum
        ? isWhole || isSparse || namesGroup || (isOnlyLabel && sumsSeveral)
        : isWhole && (isSparse || (isAtEnd && isOnlyLabel));

      const isLeftOut = isTotal || CERTAIN.test(label);
      const isDoubtful = isLeftOut
        ? own.some(Boolean) && !/^(aver|mean|平均)/i.test(label)
        : isWhole;
      if (!isSum && isDoubtful && notes.length < MAX_NOTES) {
        notes.push(
          note(isLeftOut ? 'total-differs' : 'total-kept', { line: row.line, value: label }),
        );
      }
      if (isLeftOut) {
        totals.add(row);
        if (!ofGroup) section.fill(0);
        group.fill(0);
        groupSize = 0;
        continue;
      }
    }
    groupSize++;
    columns.forEach((numbers, at) => {
      for (const sums of [group, section, above])
        sums[at] = (sums[at] ?? 0) + (numbers[index] || 0);
    });
  }
  return { totals, notes };
}

export function isTotalLabel(cell: Cell): boolean {
  if (typeof cell !== 'string' || cell.length > MAX_LABEL_LENGTH || !HINT.test(cell)) return false;
  return WHOLE_LABEL.test(cell) || PART_OF_LABEL.test(cell);
}

/** NaN where a row has no number. */
type NumberColumn = Float64Array;

function readNumbers(rows: Row[], at: number): NumberColumn {
  const mark = findDecimalMark(rows.slice(0, 1000).map(({ cells }) => cells[at] ?? null)) ?? '.';
  const numbers = new Float64Array(rows.length);
  for (const [index, { cells }] of rows.entries()) {
    numbers[index] = Number(parseNumber(cells[at] ?? null, mark)?.plain);
  }
  return numbers;
}

/** A rate or a price in a total is no sum, so half of its numbers are enough. */
function addsUp(own: number[], sums: number[]): boolean {
  const matches = own.filter(
    (number, at) =>
      number && Math.abs(number - (sums[at] ?? 0)) <= Math.max(0.011, Math.abs(number) * 1e-9),
  );
  return matches.length > 0 && matches.length * 2 >= own.filter(Boolean).length;
}
