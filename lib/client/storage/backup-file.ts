import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { backupError } from '@/lib/core/errors/backup';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { MAX_INSTRUCTIONS_LENGTH } from '@/lib/core/protocol/limits';
import { storedEvent } from '@/lib/core/protocol/turn-event';
import { FORMAT_VERSION, migrateMessage } from './migrate-message';
import type { MessageRecord, StoredConversation } from './records';

z.config(en());

const BACKUP_FORMAT = 'infly-chat';

const MAX_MEGABYTES = 200;
const MAX_DEPTH = 200;

const id = z.string().check(z.regex(/^[\w-]{1,64}$/));
const time = z.number().check(z.gte(0), z.lte(8e15));
const messageBase = { id, conversationId: id, parentId: z.nullable(id), createdAt: time };

const questionPart = z.object({ type: z.literal('text'), text: z.string() });

const message = z.discriminatedUnion('role', [
  z.object({ ...messageBase, role: z.literal('user'), parts: z.array(questionPart) }),
  z.object({
    ...messageBase,
    role: z.literal('assistant'),
    runs: z.int(),
    events: z.array(storedEvent),
  }),
]);

const conversation = z.object({
  id,
  title: z.string(),
  createdAt: time,
  activeAt: time,
  editedAt: time,
  pinned: z.literal([0, 1]),
  branchId: z.string(),
  settings: z.object({
    model: z.optional(z.string()),
    instructions: z.optional(z.string().check(z.maxLength(MAX_INSTRUCTIONS_LENGTH))),
    temperature: z.optional(z.number().check(z.gte(0), z.lte(1))),
    disabledTools: z.optional(z.array(z.string())),
  }),
});

const header = z.object({ format: z.literal(BACKUP_FORMAT), version: z.int().check(z.gte(1)) });

/** The conversations of a file in format `version`, whose messages are migrated and then checked. */
function bodyOf(version: number) {
  const migrated = z.pipe(
    z.pipe(
      z.looseObject({}),
      z.transform((older): unknown => migrateMessage(older, version)),
    ),
    message,
  );
  return z.object({
    conversations: z.array(
      z
        .object({ conversation, messages: z.array(migrated) })
        .check(
          z.refine(
            (entry) => entry.messages.every((one) => one.conversationId === entry.conversation.id),
            'a message belongs to another conversation',
          ),
        ),
    ),
  });
}

export function isReadable(record: MessageRecord): boolean {
  return message.safeParse(record).success;
}

export function writeBackupFile(conversations: StoredConversation[]): string {
  return JSON.stringify({ format: BACKUP_FORMAT, version: FORMAT_VERSION, conversations });
}

/** Checks the whole file before anything is stored, and throws an error that names its fault. */
export async function readBackupFile(file: Blob): Promise<StoredConversation[]> {
  if (file.size > MAX_MEGABYTES * 1024 * 1024) {
    throw backupError('file-too-large', { values: { megabytes: MAX_MEGABYTES } });
  }
  const json = await parseJson(file);
  const { data } = header.safeParse(json);
  if (!data) throw backupError('file-not-ours');
  if (data.version > FORMAT_VERSION) {
    throw backupError('file-too-new', { values: { version: data.version } });
  }
  if (nestsDeeper(json, MAX_DEPTH)) {
    throw backupError('file-damaged', { detail: `It nests deeper than ${MAX_DEPTH} levels.` });
  }

  const parsed = bodyOf(data.version).safeParse(json);
  if (parsed.success) return parsed.data.conversations;
  const [issue] = parsed.error.issues;
  throw backupError('file-damaged', { detail: `${issue?.path.join('.')}: ${issue?.message}` });
}

async function parseJson(file: Blob): Promise<unknown> {
  try {
    // Strict, because a file in another encoding would otherwise import with its Chinese garbled.
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer()));
  } catch (error) {
    throw backupError('file-not-json', { detail: (error as Error).message });
  }
}
