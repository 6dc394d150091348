import type { FilePreview } from '@/lib/core/protocol/file-preview';
import type { HeldData } from '@/lib/core/protocol/held-data';
import { HELD_FILE_SCHEME } from '@/lib/core/protocol/limits';
import { objectsOf } from '@/lib/core/protocol/objects-of';
import type {
  AttachedFile,
  Conversation,
  QuestionRecord,
  StoredReply,
} from '@/lib/core/protocol/stored-records';
import type { Progress } from '@/lib/core/protocol/sync';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';

/** Kept apart from the messages, so that only what needs a file reads it. */
export interface StoredFile {
  key: string;
  blob: Blob;
  /** An export leaves it out, as the server can make it again. */
  preview?: FilePreview;
}

export interface ReplyRecord extends StoredReply {
  /** Set while the server may have more of it. */
  resume?: ResumePoint;
}

export interface ResumePoint {
  turnId: string;
  /** How many of the turn's events have arrived. */
  received: number;
  /** When the turn began, on the clock of the reply's events. */
  sentAt: number;
}

export type MessageRecord = QuestionRecord | ReplyRecord;

export interface StoredConversation {
  conversation: Conversation;
  messages: MessageRecord[];
}

export type Backup = StoredConversation & { files?: StoredFile[] };

export function isConversation(record: Partial<Conversation>): record is Conversation {
  return (
    typeof record.title === 'string' &&
    Number.isFinite(new Date(record.activeAt ?? Number.NaN).getTime()) &&
    typeof record.settings === 'object' &&
    record.settings !== null
  );
}

export function isMessage(record: Partial<MessageRecord>): record is MessageRecord {
  if (typeof record.createdAt !== 'number') return false;
  if (record.role === 'user') {
    const isPart = (part?: QuestionRecord['parts'][number]) =>
      (part?.type === 'file' ? [part.filename, part.url] : [part?.text]).every(
        (field) => typeof field === 'string',
      );
    return Array.isArray(record.parts) && record.parts.every(isPart);
  }
  return record.role === 'assistant' && Array.isArray(record.events);
}

/** What was typed. */
export function questionText({ parts }: QuestionRecord): string {
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}

export function questionFiles({ parts }: QuestionRecord): AttachedFile[] {
  return parts.filter((part) => part.type === 'file');
}

export const fileKey = ({ url }: { url: string }) => url.slice(HELD_FILE_SCHEME.length);

/** The records of the results and files that were stored as tables or documents in these events. */
export function heldIn(events: TurnEvent[]): HeldData[] {
  return events.flatMap((event) => {
    if (event?.type === 'data-files') return event.data.files;
    return (
      (event?.type === 'tool-output-available' && (event.providerMetadata?.data as HeldData)) || []
    );
  });
}

/** The key of each file, table and document that these messages name, once. */
export function fileKeys(
  messages: (QuestionRecord | { role: 'assistant'; events?: TurnEvent[] })[],
): string[] {
  const keys = messages.flatMap((one) =>
    one.role === 'user'
      ? questionFiles(one).map(fileKey)
      : heldIn(one.events ?? [])
          .flatMap(objectsOf)
          .map(({ key }) => key),
  );
  return [...new Set(keys)];
}

/** Pins are stored as conversations and reports are, but are not listed among them. */
export const isListed = ({ kind }: Conversation) => !kind?.pin;

export function progressOf(message: MessageRecord): Progress {
  if (message.role === 'user') return [0, 0, 0];
  // A stale device can try any number of times, but only one copy gets to decide an approval.
  const decided = message.events.filter((event) => event?.type === 'data-decided').length;
  return [decided * 10_000 + message.runs, message.events.at(-1)?.at ?? 0, message.events.length];
}

export function isFurther(a: Progress, b: Progress): boolean {
  return (a[0] - b[0] || a[1] - b[1] || a[2] - b[2]) > 0;
}

/** Whether `a` holds more of a reply than `b`. */
export function isAhead(a: ReplyRecord, b: ReplyRecord): boolean {
  return isFurther(progressOf(a), progressOf(b));
}
