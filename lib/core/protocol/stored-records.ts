import * as z from 'zod/mini';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { reportRun } from '@/lib/core/report/report';
import { chatSettings } from './chat-request';
import { HELD_FILE_SCHEME } from './limits';
import { storedEvent } from './turn-event';

// What a record must be like to leave a browser or enter one, by a file or through the server. A
// change to these is a new format, and needs a step in migrate-message.ts.

/** Beyond this, storing or drawing a message could overflow the stack. */
export const MAX_MESSAGE_DEPTH = 200;

export const recordId = z.string().check(z.regex(/^[\w-]{1,64}$/));
const time = z.number().check(z.gte(0), z.lte(8e15));

/** Messages form a tree: an edit or a regeneration is another child of the same parent. */
const messageBase = {
  id: recordId,
  conversationId: recordId,
  parentId: z.nullable(recordId),
  createdAt: time,
};

export const attachedFile = z.object({
  type: z.literal('file'),
  mediaType: z.string(),
  filename: z.string(),
  /** Holds the key of a stored file. */
  url: z.string().check(z.startsWith(HELD_FILE_SCHEME)),
  size: z.int(),
});

const questionRecord = z.object({
  ...messageBase,
  role: z.literal('user'),
  parts: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('text'), text: z.string() }),
      attachedFile,
    ]),
  ),
  /** In a report: the report as it then stood. The reply to this, if any, is a run of it. */
  report: z.optional(reportRun),
});

const replyRecord = z.object({
  ...messageBase,
  role: z.literal('assistant'),
  /** How many requests have written to it. A tab that knows of fewer must not write. */
  runs: z.int(),
  events: z.array(storedEvent),
  /** The model that was asked, if the conversation's settings didn't decide that. */
  model: z.optional(z.string()),
  /** The versions that it was started to be compared with, and itself, by id. */
  columns: z.optional(z.array(recordId)),
  /** The files and tools whose data the server lacked, and could not be sent again. */
  unsent: z.optional(z.array(z.string())),
});

export const messageRecord = z.discriminatedUnion('role', [questionRecord, replyRecord]);

/** Each kind of stored thing, with what only it has. Every kind holds messages and files under this same head. */
const KINDS = {
  /** A prompt's recorded answer, which outlives the conversation that it was taken from. */
  pin: z.object({ prompt: z.string(), replyId: z.optional(recordId) }),
  report: z.object({}),
};

/** A conversation, or with one of `KINDS` another thing that is stored, exported and synced as one is. */
export const conversationRecord = z.object({
  id: recordId,
  title: z.string(),
  createdAt: time,
  /** When the last message was sent. */
  activeAt: time,
  /** The title, pin and settings date from this time, except those in `editTimes`. */
  editedAt: time,
  /** When each of `title`, `pinned` and the keys of `settings` was last changed. */
  editTimes: z.optional(z.record(z.string(), time)),
  /** A number, because IndexedDB can't index a boolean. */
  pinned: z.literal([0, 1]),
  /** A message on the branch that is shown. */
  branchId: z.string(),
  settings: chatSettings,
  kind: z.optional(z.partial(z.strictObject(KINDS))),
});

export type Conversation = z.infer<typeof conversationRecord>;
export type AttachedFile = z.infer<typeof attachedFile>;
export type QuestionRecord = z.infer<typeof questionRecord>;
export type StoredReply = z.infer<typeof replyRecord>;

export function isReadable(message: unknown): boolean {
  return !nestsDeeper(message, MAX_MESSAGE_DEPTH) && messageRecord.safeParse(message).success;
}
