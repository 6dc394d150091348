import * as z from 'zod/mini';

const count = z.int().check(z.gte(0), z.lte(1_000_000));
const whole = z.int().check(z.gte(0));
const localized = z.object({ en: z.string(), zh: z.string() });

/** The SHA-256 of some bytes, in hex. */
export const dataKey = z.string().check(z.regex(/^[\da-f]{64}$/));

/** A file that the server caches and the page keeps: a table as Parquet, or a document as gzipped JSON. */
export const storedObject = z.object({ key: dataKey, size: whole });

const storedTable = z.extend(storedObject, {
  /** A sheet's name, or the path to its list in a result. */
  label: z.string(),
  rowCount: whole,
  columns: z.array(z.object({ name: z.string(), sqlType: z.string() })),
  /** Its source has more rows, or it was computed from a table whose source has. */
  partial: z.optional(
    z.object({
      total: z.optional(z.number()),
      unproved: z.optional(z.boolean()),
      isComputed: z.optional(z.boolean()),
    }),
  ),
  notes: z.optional(z.array(localized)),
});

/**
 * What the conversation keeps about a result or a file that became tables or documents. A result's
 * travels as its provider metadata under `data`, which a stock client sends back as well.
 */
export const heldData = z.object({
  /** Names the result or the file. */
  key: dataKey,
  /** The numbers in their names, as in t3 and d1. */
  tables: z.array(count).check(z.maxLength(100)),
  documents: z.array(count).check(z.maxLength(100)),
  /** Whether the model was given all of it, and not a description. */
  whole: z.boolean(),
  /** The room that it had, so that it is divided alike again under another model. */
  tokens: z.number().check(z.gte(1), z.lte(100_000)),
  /** What they were made from, where the tool gives the model something other than its output. */
  value: z.optional(z.unknown()),
  /** In the order of their numbers. Before format 3 there were none, and the output has the rows. */
  stored: z.optional(z.object({ tables: z.array(storedTable), documents: z.array(storedObject) })),
  /** The tool's or the file's name, when it was read, and the numbers of the tables that it was computed from. */
  origin: z.optional(
    z.object({ name: z.string(), time: z.number(), from: z.optional(z.array(count)) }),
  ),
  /** The output beside this holds only the start of its lists and texts. */
  isCut: z.optional(z.boolean()),
});

/** A question's file, with the names that it was given and what the model is told of it. */
export const heldFile = z.extend(heldData, { told: z.string(), imageType: z.optional(z.string()) });

export type StoredObject = z.infer<typeof storedObject>;
export type StoredTable = z.infer<typeof storedTable>;
export type HeldData = z.infer<typeof heldData>;
export type HeldFile = z.infer<typeof heldFile>;
