import type { RowResult } from './batch-result';
import 'server-only';
import { nanoid } from 'nanoid';
import type { Batch, RowState, RowStates } from '@/lib/core/protocol/batch';
import { lastingRecords } from '@/lib/server/state/shared-state';

const DAY_MS = 24 * 60 * 60 * 1000;
const BATCH_MS = 30 * DAY_MS;
/** Rows outlast their batch, so that within a batch a row with no record has never run. */
const ROW_MS = BATCH_MS + DAY_MS;
export const HEARTBEAT_MS = 2000;
const READ_AT_ONCE = 500;

/** The server's word on each row of one batch. Every try of a row has a key, which only one request can claim. */
export function rowRecords(visitor: string, id: string) {
  const keyOf = (name: string) => `batch:${visitor}:${id}:${name}`;
  const rowKey = (row: number, attempt = 0) => keyOf(`${row}:${attempt}`);
  const get = async (...keys: string[]) =>
    (await (await lastingRecords()).get(...keys)).map((json) => json && JSON.parse(json));
  const set = async (key: string, value: unknown, ms: number) =>
    (await lastingRecords()).set(key, JSON.stringify(value), ms);
  const epoch = async () => (await lastingRecords()).epoch();

  async function readAttempt(rows: number[], attempt: number, states: RowStates) {
    for (let start = 0; start < rows.length; start += READ_AT_ONCE) {
      const some = rows.slice(start, start + READ_AT_ONCE);
      for (const [at, record] of (
        await get(...some.map((row) => rowKey(row, attempt)))
      ).entries()) {
        if (record) states[some[at] as number] = { ...record, by: undefined };
      }
    }
    const refused = rows.filter(
      (row) => states[row]?.state === 'failed' && (states[row].attempt ?? 0) === attempt,
    );
    if (refused.length > 0) await readAttempt(refused, attempt + 1, states);
  }

  return {
    save: async (batch: Batch) => set(keyOf('rows'), { batch, epoch: await epoch() }, BATCH_MS),

    /** `isSure` is false if the store has restarted since, and may have lost a row's record. */
    async load(): Promise<{ batch: Batch; isSure: boolean } | undefined> {
      const [saved] = await get(keyOf('rows'));
      return saved && { batch: saved.batch, isSure: saved.epoch === (await epoch()) };
    },

    async readStates(count: number): Promise<RowStates> {
      const states: RowStates = {};
      await readAttempt([...Array(count).keys()], 0, states);
      return states;
    },

    /** It changes whenever rows may have. */
    async version(): Promise<{ version: string; isRunning: boolean }> {
      const [{ version = 'new', until = 0 } = {}] = await get(keyOf('version'));
      return { version, isRunning: Date.now() < until };
    },

    async touch(isRunning: boolean): Promise<string> {
      const version = nanoid(8);
      await set(
        keyOf('version'),
        { version, until: isRunning ? Date.now() + 3 * HEARTBEAT_MS : 0 },
        ROW_MS,
      );
      return version;
    },

    /** From here on the row may have run, until `conclude` says more. */
    claim: async (row: number, state: RowState) =>
      (await lastingRecords()).claim(
        rowKey(row, state.attempt),
        JSON.stringify({ ...state, by: nanoid() }),
        ROW_MS,
      ),

    /** Of a row that was tried first, for the table that the others end in. */
    keepResult: (row: number, result: RowResult) =>
      set(keyOf(`${row}:result`), result, ROW_MS).catch(() => {}),

    async readResults(rows: number[]): Promise<(RowResult | undefined)[]> {
      return rows.length > 0
        ? get(...rows.map((row) => keyOf(`${row}:result`))).catch(() => [])
        : [];
    },

    conclude: (row: number, state: RowState) =>
      set(rowKey(row, state.attempt), state, ROW_MS).catch(() => {}),
  };
}
