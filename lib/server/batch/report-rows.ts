import type { RowState, RowStates } from '@/lib/core/protocol/batch';
import type { RunContext } from '@/lib/server/runner/setup';

const EVERY_MS = 200;

/** Keeps the rows' states, and sends those that have changed to the card a few times a second. */
export function reportRows({ emitData }: RunContext, states: RowStates = {}) {
  let news: RowStates = {};
  let timer: NodeJS.Timeout | undefined;
  function flush(version?: string) {
    clearTimeout(timer);
    emitData('rows', { rows: news, version });
    [news, timer] = [{}, undefined];
  }
  return {
    states,
    flush,
    set(row: number | string, state: RowState) {
      states[row] = state;
      news[row] = state;
      timer ??= setTimeout(flush, EVERY_MS);
    },
  };
}
