import * as z from 'zod/mini';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { HELD_FILE_SCHEME, MAX_INSTRUCTIONS_LENGTH } from './limits';
import { storedEvent } from './turn-event';

// What a record must be like to leave a browser or enter one, by a file or through the server.

/** Beyond this, storing or drawing a message could overflow the stack. */
export const MAX_MESSAGE_DEPTH = 200;

export const recordId = z.string().check(z.regex(/^[\w-]{1,64}$/));
const time = z.number().check(z.gte(0), z.lte(8e15));
const messageBase = {
  id: recordId,
  conversationId: recordId,
  parentId: z.nullable(recordId),
  createdAt: time,
};

const questionPart = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({
    type: z.literal('file'),
    mediaType: z.string(),
    filename: z.string(),
    url: z.string().check(z.startsWith(HELD_FILE_SCHEME)),
    size: z.int(),
  }),
]);

export const messageRecord = z.discriminatedUnion('role', [
  z.object({ ...messageBase, role: z.literal('user'), parts: z.array(questionPart) }),
  z.object({
    ...messageBase,
    role: z.literal('assistant'),
    runs: z.int(),
    events: z.array(storedEvent),
    model: z.optional(z.string()),
    columns: z.optional(z.array(recordId)),
    unsent: z.optional(z.array(z.string())),
  }),
]);

export const conversationRecord = z.object({
  id: recordId,
  title: z.string(),
  createdAt: time,
  activeAt: time,
  editedAt: time,
  editTimes: z.optional(z.record(z.string(), time)),
  pinned: z.literal([0, 1]),
  branchId: z.string(),
  settings: z.object({
    model: z.optional(z.string()),
    instructions: z.optional(z.string().check(z.maxLength(MAX_INSTRUCTIONS_LENGTH))),
    temperature: z.optional(z.number().check(z.gte(0), z.lte(1))),
    disabledTools: z.optional(z.array(z.string())),
  }),
});

export function isReadable(message: unknown): boolean {
  return !nestsDeeper(message, MAX_MESSAGE_DEPTH) && messageRecord.safeParse(message).success;
}
