import * as z from 'zod/mini';
import { CHOSEN_TYPES } from '../data/table';
import { parseJson } from '../json/parse-json';

// A corrected file is the original behind one line that holds the corrections. It is therefore another
// file, with a key and tables of its own, and is stored, exported and synced as any file is.
const MARK = '\0infly-chat corrections 1 ';
export const MAX_CORRECTIONS_BYTES = 256 * 1024;

const lines = z.optional(z.array(z.int()));

const correction = z.object({
  /** The header's row, or 0 if there is none. */
  header: z.optional(z.int()),
  keep: lines,
  drop: lines,
  /** By the column's place in the sheet, from 0. */
  types: z.optional(z.record(z.string(), z.enum(CHOSEN_TYPES))),
});

export type Correction = z.infer<typeof correction>;
/** By the `id` of a table in the file's preview. */
export type Corrections = Record<string, Correction>;

export function withCorrections(original: Blob, corrections: Corrections): Blob {
  return Object.keys(corrections).length > 0
    ? new Blob([`${MARK}${JSON.stringify(corrections)}\n`, original])
    : original;
}

/** From a file's first bytes: its corrections, and where the original begins. */
export function readCorrections(start: Uint8Array): { corrections: Corrections; offset: number } {
  const line = start.subarray(
    0,
    start[0] === 0 ? start.subarray(0, MAX_CORRECTIONS_BYTES).indexOf(10) + 1 : 0,
  );
  const text = new TextDecoder().decode(line);
  const corrections =
    text.startsWith(MARK) &&
    z.record(z.string(), correction).safeParse(parseJson(text.slice(MARK.length))).data;
  return corrections ? { corrections, offset: line.length } : { corrections: {}, offset: 0 };
}
