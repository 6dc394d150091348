import * as z from 'zod/mini';

const count = z.int().check(z.gte(0), z.lte(1_000_000));

/** The SHA-256 of a file's bytes, or of a result's tables and text, in hex. */
export const dataKey = z.string().check(z.regex(/^[\da-f]{64}$/));

/**
 * What the conversation keeps about a result that became tables or a document. It travels as the
 * result's provider metadata under `data`, which a stock client sends back as well.
 */
export const heldData = z.object({
  key: dataKey,
  /** The numbers in their names, as in t3 and d1. Tables are in the order of `findTables`. */
  tables: z.array(count).check(z.maxLength(100)),
  documents: z.array(count).check(z.maxLength(100)),
  /** Whether the model was given all of it, and not a description. */
  whole: z.boolean(),
  /** The room that it had, so that it is divided alike again under another model. */
  tokens: z.number().check(z.gte(1), z.lte(100_000)),
  /** What they were made from, where the tool gives the model something other than its output. */
  value: z.optional(z.unknown()),
});

export type HeldData = z.infer<typeof heldData>;
