import { findDecimalMark, parseNumber } from '@/lib/core/data/reading/parse-number';
import type { Row } from './grid';

/** The most places that a total is looked back from. */
const MAX_BOUNDARIES = 60;

export interface Sum {
  /** How many rows it adds up. */
  size: number;
  isOnTop: boolean;
}

/** The numbers of a table's rows, for telling which of them add up others. */
export class RowSums {
  /** NaN where a row has no number. `step` is the last place that the column's numbers have. */
  readonly #columns: { numbers: Float64Array; step: number }[];

  constructor(rows: Row[], columns: number[]) {
    this.#columns = columns.map((at) => {
      const mark =
        findDecimalMark(rows.slice(0, 1000).map(({ cells }) => cells[at] ?? null)) ?? '.';
      let places = 0;
      const numbers = Float64Array.from(rows, ({ cells }) => {
        const plain = parseNumber(cells[at] ?? null, mark)?.plain;
        if (plain?.includes('.')) places = Math.max(places, plain.length - plain.indexOf('.') - 1);
        return Number(plain);
      });
      return { numbers, step: 10 ** -places };
    });
  }

  hasNumbers = (row: number) => this.#columns.some(({ numbers }) => numbers[row]);

  /**
   * Walks the rows in `order`, and offers `take` each candidate that is the sum of the records since
   * the start or since an earlier total. Rows that `isTotal` count for nothing.
   */
  scan(
    order: number[],
    isCandidate: (row: number) => boolean,
    isTotal: (row: number) => boolean,
    take: (row: number, sum: Sum) => void,
  ) {
    const isOnTop = order[0] !== 0;
    const running = { sums: this.#columns.map(() => 0), size: 0 };
    const boundaries = [structuredClone(running)];
    for (const row of order) {
      const from =
        isCandidate(row) &&
        boundaries.findLast(
          ({ sums, size }) =>
            size < running.size &&
            this.#addsUp(
              row,
              running.sums.map((sum, at) => sum - (sums[at] ?? 0)),
              running.size - size,
              true,
            ),
        );
      if (from) take(row, { size: running.size - from.size, isOnTop });
      if (!isTotal(row)) this.#add(running, row);
      else if (boundaries.push(structuredClone(running)) > MAX_BOUNDARIES) boundaries.splice(1, 1);
    }
  }

  /** If every row in `order` is either a group's total or one of the rows that follow it: those totals. */
  partition(order: number[]): Map<number, Sum> | undefined {
    const totals = new Map<number, Sum>();
    const isOnTop = (order[0] ?? 0) < (order[1] ?? 0);
    for (let at = 0; at < order.length; ) {
      const head = order[at++] as number;
      const group = { sums: this.#columns.map(() => 0), size: 0 };
      do {
        if (at === order.length) return undefined;
        this.#add(group, order[at++] as number);
      } while (!this.#addsUp(head, group.sums, group.size, false));
      totals.set(head, { size: group.size, isOnTop });
    }
    // Among a few small numbers that happens by chance.
    const isVaried = this.#columns.some(
      ({ numbers }) => new Set(order.map((row) => numbers[row])).size > 3,
    );
    return isVaried ? totals : undefined;
  }

  #add(running: { sums: number[]; size: number }, row: number) {
    running.size++;
    for (const [at, { numbers }] of this.#columns.entries())
      running.sums[at] = (running.sums[at] ?? 0) + (numbers[row] || 0);
  }

  /** A rate or a price in a total is no sum. It lies near the rows' mean instead. */
  #addsUp(row: number, sums: number[], size: number, mayBeRounded: boolean): boolean {
    let [matching, others] = [0, 0];
    for (const [at, { numbers, step }] of this.#columns.entries()) {
      const [own = 0, sum = 0] = [numbers[row], sums[at]];
      if (!own) continue;
      const rounding =
        mayBeRounded && size > 1 ? Math.min((step * (size + 1)) / 2, Math.abs(own) / 100) : 0;
      const mean = Math.abs(sum / size);
      if (
        Math.abs(own - sum) <=
        Math.max(rounding, Math.abs(own) * 1e-9, Math.min(0.011, Math.abs(own) / 1000))
      )
        matching++;
      else if (size === 1 || Math.abs(own) > mean * 2 || Math.abs(own) < mean / 2) others++;
    }
    return matching > 0 && matching >= others;
  }
}
