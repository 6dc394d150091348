import { addRow, isValue, type Row, type Sheet } from './grid';

/** A sheet's main block, and any box or table beside it that an empty column sets apart. */
export function splitSideways(sheet: Sheet): Sheet[] {
  const { rows, defined = [] } = sheet;
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const isEmpty = (at: number) => rows.every(({ cells }) => (cells[at] ?? null) === null);
  for (let gap = 1; gap < width - 1; gap++) {
    if (!isEmpty(gap)) continue;
    const [left, right] = [slice(rows, 0, gap), slice(rows, gap, width)];
    const [main, side] = right.length > left.length ? [right, left] : [left, right];
    // Remarks beside some of the records are scattered, where a box is all of a piece and holds numbers.
    const span = (side.at(-1)?.line ?? 0) - (side[0]?.line ?? 0) + 1;
    const isBox =
      side.length > 0 &&
      side.length < main.length * 0.75 &&
      side.length >= span * 0.7 &&
      side.some(({ cells, filled }) => filled > 1 && cells.some(isValue));
    const areDefined =
      defined.some((one) => one.right < gap) && defined.some((one) => one.left > gap);
    if (!isBox && !areDefined) continue;
    const own = (part: Row[]) => defined.filter((one) => one.left > gap === (part === right));
    return [
      ...splitSideways({ ...sheet, rows: main, defined: own(main) }),
      {
        ...sheet,
        rows: side,
        defined: own(side),
        delimiter: undefined,
        id: `${sheet.id ?? ''}+${gap}`,
      },
    ];
  }
  return [sheet];
}

/** Cells keep their places, to which merges and corrections refer. */
function slice(rows: Row[], from: number, to: number): Row[] {
  const sliced: Row[] = [];
  for (const { line, cells, filled: _, role, ...facts } of rows) {
    const own = cells.slice(0, to).fill(null, 0, from);
    addRow(sliced, line, own, {
      ...facts,
      role: (facts.roleColumn ?? -1) >= from && (facts.roleColumn ?? 0) < to ? role : undefined,
    });
  }
  return sliced;
}
