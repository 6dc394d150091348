import * as z from 'zod/mini';
import { dataKey } from './held-data';
import { MEGABYTE, PART_BYTES } from './limits';
import { conversationRecord, recordId } from './stored-records';

// The server keeps a head for each conversation, and the messages and files that it lists, in
// parts. It merges nothing: a write names the revision that it builds on, and is refused if that
// is no longer the latest.

/** The content of one request or answer. With what describes it, this fits Vercel's 4.5 MB. */
export const BATCH_BYTES = 3 * MEGABYTE;
const BATCH_COUNT = 2000;
const MAX_HEAD_BYTES = MEGABYTE;
const MAX_ITEM_BYTES = 64 * MEGABYTE;
/** A history's checksum is the sum of its revisions, each modulo this. */
export const CHECKSUM_MODULUS = 1_000_000_007;

const whole = z.int().check(z.gte(0));
const size = whole.check(z.lte(MAX_ITEM_BYTES));
const progress = z.tuple([z.int(), z.number(), whole]);
const batchOf = <Item extends z.ZodMiniType>(item: Item) =>
  z.array(item).check(z.minLength(1), z.maxLength(BATCH_COUNT));

export const head = z
  .object({
    id: recordId,
    /** Rises with each write to a person's history. 0 is before a conversation's first. */
    revision: whole,
    /** Null once it has been deleted. */
    conversation: z.nullable(conversationRecord),
    messages: z.array(z.object({ id: recordId, progress, format: whole, size })),
    files: z.array(z.object({ key: dataKey, size })),
  })
  .check(
    z.refine(
      ({ id, conversation, messages, files }) =>
        conversation ? conversation.id === id : messages.length + files.length === 0,
      'a head holds its own conversation, or nothing',
    ),
    z.refine((all) => jsonBytes(all) <= MAX_HEAD_BYTES, 'a head is too large'),
  );

const part = z.object({
  conversationId: recordId,
  key: z.string().check(z.regex(/^[\w.+-]{1,140}$/)),
  index: whole.check(z.lt(MAX_ITEM_BYTES / PART_BYTES)),
  size: whole.check(z.lte(PART_BYTES)),
});

export const headBatch = batchOf(head);
/** A download's request. The answer is their bytes, one after another. */
export const partBatch = batchOf(part);
/** An upload's first line. Their bytes follow it. */
export const uploadBatch = batchOf(z.extend(part, { revision: whole }));

/** How far a message has got: its runs, the time of its last event, and how many it has. */
export type Progress = z.infer<typeof progress>;
export type Head = z.infer<typeof head>;
export type ItemPart = z.infer<typeof part>;
/** A message or a file. */
export type Item = Omit<ItemPart, 'index'>;

export interface Changes {
  /** In the order of their revisions. */
  heads: Head[];
  /** Only on the last page. A browser that sums its heads to another has lost track. */
  checksum?: number;
}

export const jsonBytes = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;

/** Each state of a reply has a key of its own, so what a head lists is never overwritten. */
export const messageKey = ({ id, progress }: { id: string; progress: Progress }) =>
  [id, ...progress].join('.');

export const itemName = ({ conversationId, key }: Omit<Item, 'size'>) => `${conversationId}/${key}`;

export function itemsOf({ id, messages, files }: Pick<Head, 'id' | 'messages' | 'files'>): Item[] {
  return [
    ...messages.map((one) => ({ conversationId: id, key: messageKey(one), size: one.size })),
    ...files.map((file) => ({ conversationId: id, ...file })),
  ];
}

export function partsOf({ conversationId, key, size }: Item): ItemPart[] {
  return Array.from({ length: Math.ceil(size / PART_BYTES) }, (_, index) => ({
    conversationId,
    key,
    index,
    size: Math.min(PART_BYTES, size - index * PART_BYTES),
  }));
}

export const totalSize = (all: { size: number }[]) => all.reduce((sum, { size }) => sum + size, 0);

/** Runs of `all` that each fit one request, unless one alone is too large. */
export function toBatches<One>(all: One[], bytesOf: (one: One) => number): One[][] {
  const batches: One[][] = [];
  let room = -1;
  for (const one of all) {
    const bytes = bytesOf(one);
    if (bytes > room || batches.at(-1)?.length === BATCH_COUNT) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(one);
    room -= bytes;
  }
  return batches;
}
