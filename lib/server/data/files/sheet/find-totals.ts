import { kindOf } from '@/lib/core/data/reading/cell-kind';
import { type NoteName, note } from '@/lib/core/data/reading/notes';
import { holdsCodes } from '@/lib/core/data/table';
import { type Row, textOf } from './grid';
import { RowSums, type Sum } from './row-sums';
import { isPartLabel, isSummaryLabel, isTotalLabel, readLabel } from './total-labels';

const MAX_NOTES = 5;
/** A longer table is an export and no report, so it isn't searched for totals that nothing marks. */
const MAX_REPORT_ROWS = 20_000;

/**
 * The rows that add up other rows, each with whether it stands on top of them. The workbook's own
 * word decides. Otherwise a name, a gap or an indent makes a row a candidate, and the sums are checked.
 */
export function findTotals(rows: Row[], valueColumns: Set<number>, names: string[]) {
  const { labelled, describing, dates } = describe(rows);
  const gapsIn = ({ cells }: Row) =>
    describing.filter(
      (at) =>
        (cells[at] ?? null) === null ||
        (typeof cells[at] === 'string' && cells[at].length < 4 && kindOf(cells[at]) === 'empty'),
    ).length;
  const depthAt = (at: number) => rows[at]?.depth ?? 0;
  const isParent = (at: number) => depthAt(at) < Math.max(depthAt(at + 1), depthAt(at - 1));
  const isDatedRecord = (row: Row) =>
    dates.length > 0 && gapsIn(row) === 0 && dates.every((at) => kindOf(row.cells[at]) === 'date');
  const isSummary = ({ cells }: Row) =>
    rows.length <= MAX_REPORT_ROWS && cells.some(isSummaryLabel);
  const candidates = new Set(
    rows.flatMap((row, at) =>
      labelled.has(at) || row.role || gapsIn(row) > 0 || isParent(at) || isSummary(row) ? [at] : [],
    ),
  );

  const totals = new Map<number, Sum | undefined>();
  const doubts = new Map<number, NoteName>();
  const finish = () => ({
    totals: new Map([...totals].map(([at, sum]) => [rows[at] as Row, sum?.isOnTop === true])),
    doubted: [...doubts.keys()].map((at) => rows[at] as Row),
    notes: [...doubts]
      .slice(0, MAX_NOTES)
      .map(([at, name]) =>
        note(name, { line: rows[at]?.line, value: labelled.get(at) ?? textOf(rows[at] as Row) }),
      ),
  });
  if (candidates.size === 0 && rows.length > MAX_REPORT_ROWS) return finish();

  const amounts = [...valueColumns].filter(
    (at) =>
      !describing.includes(at) &&
      !/^(序号|#|no\.?)$/i.test(names[at] ?? '') &&
      !holdsCodes({ name: names[at] ?? '', cells: [] }),
  );
  const sums = new RowSums(rows, amounts);
  const down = rows.map((_, at) => at);
  const labelOf = (at: number) =>
    labelled.has(at) ? readLabel(labelled.get(at) ?? '') : undefined;
  /** A sum that someone has put beside a record, in a column that the records don't fill. */
  const isAside = (column?: number) =>
    column !== undefined &&
    rows.slice(0, 100).filter(({ cells }) => (cells[column] ?? null) !== null).length * 3 <
      Math.min(rows.length, 100);
  const namesGroup = (at: number) => {
    const own =
      labelOf(at)?.subject ??
      rows[at]?.cells.find((cell) => typeof cell === 'string' && kindOf(cell) === 'text');
    return Boolean(own) && [at - 1, at + 1].some((next) => rows[next]?.cells.includes(own ?? ''));
  };
  for (const at of candidates) {
    const [row, label] = [rows[at] as Row, labelOf(at)];
    if (row.role === 'total' && !label && (isDatedRecord(row) || isAside(row.roleColumn)))
      row.role = 'computed';
    if (row.role === 'total' || (label?.isCertain && !isDatedRecord(row)))
      totals.set(at, undefined);
  }

  const matched = new Map<number, Sum>();
  function speaksForTotal(at: number, { size }: Sum): boolean {
    const [row, label] = [rows[at] as Row, labelOf(at)];
    const gaps = gapsIn(row);
    if (isDatedRecord(row))
      return Boolean(
        label && (label.isCertain || (size > 1 && (label.isWhole || !label.mayBeName))),
      );
    if (size > 1 && (row.role || isSummary(row))) return true;
    // A name such as "Total Energies" can equal a sum by chance, so more must speak for it.
    if (label)
      return (
        label.isWhole ||
        gaps > 0 ||
        namesGroup(at) ||
        ((describing.length <= 1 || !label.mayBeName) && size > 1)
      );
    if (isParent(at)) return true;
    if (gaps > 0 && gaps === describing.length)
      return size > 1 || [...totals.values()].some(Boolean);
    return gaps > 0 && gapRows.length <= rows.length / 2 && (size > 1 || matched.size > 1);
  }
  // A total at one end may count those at the other end of their groups, so each way is tried twice.
  const gapRows = [...candidates].filter(
    (at) =>
      !labelled.has(at) &&
      !isParent(at) &&
      gapsIn(rows[at] as Row) > 0 &&
      gapsIn(rows[at] as Row) < describing.length,
  );
  const isPlainTotal = (at: number) => totals.has(at) || labelOf(at)?.isWhole === true;
  for (const order of candidates.size > 0
    ? [down, down.toReversed(), down, down.toReversed()]
    : []) {
    sums.scan(
      order,
      (at) => candidates.has(at) && !totals.get(at),
      isPlainTotal,
      (at, sum) => {
        matched.set(at, sum);
        if (totals.has(at) || speaksForTotal(at, sum)) totals.set(at, sum);
      },
    );
  }
  // Where many records lack a field, the few of them that equal a sum do so by chance.
  const byGaps = gapRows.filter((at) => totals.has(at) && rows[at]?.role !== 'total');
  if (byGaps.length * 2 < gapRows.length || (byGaps.length === 1 && !namesGroup(byGaps[0] ?? 0)))
    for (const at of byGaps) totals.delete(at);

  const left = down.filter((at) => !isPlainTotal(at));
  if (
    rows.length <= MAX_REPORT_ROWS &&
    left.length > 3 &&
    describing.length > 0 &&
    dates.length === 0
  ) {
    for (const order of [left, left.toReversed()]) {
      const groups = [...(sums.partition(order) ?? [])];
      const large = groups.filter(([, { size }]) => size > 1);
      // One row may equal the rest by chance, as the largest of four often does.
      const isSure =
        large.length > 1 || (groups.length === 1 && describing.length === 1 && left.length > 6);
      for (const [at, sum] of isSure ? groups : large.filter(([, { size }]) => size > 2))
        (isSure ? totals : matched).set(at, sum);
      if (!isSure) continue;
      for (const again of [down, down.toReversed()])
        sums.scan(
          again,
          (at) => labelled.has(at),
          isPlainTotal,
          (at, sum) => isPlainTotal(at) && totals.set(at, sum),
        );
      break;
    }
  }

  for (const [at, { cells }] of rows.slice(0, MAX_REPORT_ROWS).entries()) {
    if (cells.some(isPartLabel) && sums.hasNumbers(at)) doubts.set(at, 'part-kept');
  }
  for (const at of [...new Set([...candidates, ...matched.keys(), ...totals.keys()])].sort(
    (a, b) => a - b,
  )) {
    const [row, label] = [rows[at] as Row, labelOf(at)];
    const gaps = gapsIn(row);
    if (label && !totals.has(at) && !isDatedRecord(row)) {
      const isAtEnd = labelled.has(rows.length - 1) && at >= rows.length - 2;
      const lacksDate = dates.some((column) => kindOf(row.cells[column]) !== 'date');
      const isTotal = label.isWhole
        ? gaps > 0 || lacksDate || (isAtEnd && describing.length <= 1)
        : (gaps > 0 || lacksDate) && (!label.mayBeName || (isAtEnd && lacksDate));
      if (isTotal) totals.set(at, undefined);
    }

    if (!sums.hasNumbers(at)) continue;
    if (totals.get(at)) {
      if (!label && !row.role && ![...doubts.values()].includes('total-by-sums'))
        doubts.set(at, 'total-by-sums');
    } else if (totals.has(at)) {
      if (row.role !== 'total' && !label?.isAverage) doubts.set(at, 'total-differs');
    } else if (row.role) doubts.set(at, 'computed-kept');
    else if ((matched.get(at)?.size ?? 0) > 1 && !label?.mayBeName) doubts.set(at, 'sum-kept');
    else if (label && (label.isWhole || !label.mayBeName)) doubts.set(at, 'total-kept');
    else if (gaps > 0 && gaps === describing.length) doubts.set(at, 'unlabelled-kept');
  }
  return finish();
}

/** The rows that are named like totals, and the columns in which records have text or a date. */
function describe(rows: Row[]) {
  const labelled = new Map<number, string>();
  for (let at = 0; at < rows.length; at++) {
    const label = rows[at]?.cells.find(isTotalLabel);
    if (label) labelled.set(at, String(label));
  }
  // What most rows are called is their kind, and no total.
  if (labelled.size > rows.length * 0.6 + 1) labelled.clear();

  const sample = rows.slice(0, 100).filter((_, at) => !labelled.has(at));
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  const mostly = (kind: RegExp) =>
    Array.from({ length: width }, (_, at) => at).filter(
      (at) =>
        sample.filter(({ cells }) => kind.test(kindOf(cells[at]))).length >= sample.length * 0.6,
    );
  return { labelled, describing: mostly(/text|date/), dates: mostly(/date/) };
}
