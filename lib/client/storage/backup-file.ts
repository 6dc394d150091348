import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { backupError } from '@/lib/core/errors/backup';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { dataKey } from '@/lib/core/protocol/held-data';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import {
  conversationRecord,
  isReadable,
  MAX_MESSAGE_DEPTH,
  messageRecord,
} from '@/lib/core/protocol/stored-records';
import { fromBase64, toBase64 } from './base64';
import { FORMAT_VERSION, migrateMessage } from './migrate-message';
import { parseLargeJson } from './parse-large-json';
import type { Backup } from './records';

z.config(en());

const BACKUP_FORMAT = 'infly-chat';

/** A message lies in the file, its list of conversations, an entry and that entry's messages. */
const MESSAGE_DEPTH = 5;

export const storedFile = z.pipe(
  z.object({ key: dataKey, base64: z.string() }),
  z.transform(({ key, base64 }, { issues }) => {
    try {
      return { key, blob: fromBase64(base64) };
    } catch {
      issues.push({ code: 'custom', message: 'its content is not base64', input: key });
      return z.NEVER;
    }
  }),
);

const header = z.object({ format: z.literal(BACKUP_FORMAT), version: z.int().check(z.gte(1)) });

/** The conversations of a file in format `version`, whose messages are migrated and then checked. */
function bodyOf(version: number) {
  const migrated = z.pipe(
    z.pipe(
      z.looseObject({}),
      z.transform((older): unknown => migrateMessage(older, version)),
    ),
    messageRecord,
  );
  return z.object({
    conversations: z.array(
      z
        .object({
          conversation: conversationRecord,
          messages: z.array(migrated),
          files: z.optional(z.array(storedFile)),
        })
        .check(
          z.refine(
            (entry) => entry.messages.every((one) => one.conversationId === entry.conversation.id),
            'a message belongs to another conversation',
          ),
        ),
    ),
  });
}

const isImportable = (record: Conversation) => conversationRecord.safeParse(record).success;

/**
 * Holds one conversation at a time, so the file may be of any size. A damaged record would make
 * the whole file fail to import, so it is left out and counted.
 */
export async function writeBackupFile(
  entries: Iterable<Backup> | AsyncIterable<Backup>,
): Promise<{ file: Blob; damaged: number }> {
  const parts: Blob[] = [];
  let damaged = 0;
  for await (const entry of entries) {
    if (!isImportable(entry.conversation)) {
      damaged += entry.messages.length;
      continue;
    }
    const messages = entry.messages.filter(isReadable);
    damaged += entry.messages.length - messages.length;
    const files: Blob[] = [];
    for (const { key, blob } of entry.files ?? []) {
      const before = files.length > 0 ? ',' : '],"files":[';
      files.push(
        new Blob([`${before}{"key":"${key}","base64":"`, ...(await toBase64(blob)), '"}']),
      );
    }
    parts.push(
      new Blob([
        `${parts.length > 0 ? ',' : ''}{"conversation":${JSON.stringify(entry.conversation)},"messages":[`,
        ...messages.map((one, index) => (index > 0 ? ',' : '') + JSON.stringify(one)),
        ...files,
        ']}',
      ]),
    );
  }
  const head = `{"format":"${BACKUP_FORMAT}","version":${FORMAT_VERSION},"conversations":[`;
  return { file: new Blob([head, ...parts, ']}']), damaged };
}

/** Checks the whole file before anything is stored, and throws an error that names its fault. */
export async function readBackupFile(file: Blob): Promise<Backup[]> {
  const json = await parseLargeJson(file, MESSAGE_DEPTH).catch((error: Error) => {
    throw backupError('file-not-json', { detail: error.message });
  });
  const { data } = header.safeParse(json);
  if (!data) throw backupError('file-not-ours');
  if (data.version > FORMAT_VERSION) {
    throw backupError('file-too-new', { values: { version: data.version } });
  }
  if (nestsDeeper(json, MESSAGE_DEPTH - 1 + MAX_MESSAGE_DEPTH)) {
    throw backupError('file-damaged', {
      detail: `It nests deeper than ${MAX_MESSAGE_DEPTH} levels.`,
    });
  }

  const parsed = bodyOf(data.version).safeParse(json);
  if (parsed.success) return parsed.data.conversations;
  const [issue] = parsed.error.issues;
  throw backupError('file-damaged', { detail: `${issue?.path.join('.')}: ${issue?.message}` });
}
