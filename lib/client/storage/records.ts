import type { FileUIPart, TextUIPart } from 'ai';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import type { LoggedEvent } from '@/lib/core/protocol/event-log';
import type { FilePreview } from '@/lib/core/protocol/file-preview';
import { HELD_FILE_SCHEME } from '@/lib/core/protocol/limits';
import type { Progress } from '@/lib/core/protocol/sync';

// A change to these records is a new format, and needs a step in migrate-message.ts.

export interface Conversation {
  id: string;
  title: string;
  createdAt: number;
  /** When the last message was sent. */
  activeAt: number;
  /** The title, pin and settings date from this time, except those in `editTimes`. */
  editedAt: number;
  /** When each of `title`, `pinned` and the keys of `settings` was last changed. */
  editTimes?: Record<string, number>;
  /** A number, because IndexedDB can't index a boolean. */
  pinned: 0 | 1;
  settings: ChatSettings;
  /** A message on the branch that is shown. */
  branchId: string;
}

/** Messages form a tree: an edit or a regeneration is another child of the same parent. */
interface MessageBase {
  id: string;
  conversationId: string;
  parentId: string | null;
  createdAt: number;
}

/** Its `url` holds the key of a `StoredFile`. */
export type AttachedFile = Pick<FileUIPart, 'type' | 'mediaType' | 'url'> & {
  filename: string;
  size: number;
};

export type QuestionPart = Pick<TextUIPart, 'type' | 'text'> | AttachedFile;

/** Kept apart from the messages, so that only what needs a file reads it. */
export interface StoredFile {
  key: string;
  blob: Blob;
  /** An export leaves it out, as the server can make it again. */
  preview?: FilePreview;
}

export interface QuestionRecord extends MessageBase {
  role: 'user';
  parts: QuestionPart[];
}

export interface ReplyRecord extends MessageBase {
  role: 'assistant';
  /** How many requests have written to it. A tab that knows of fewer must not write. */
  runs: number;
  events: LoggedEvent[];
  /** The model that was asked, if the conversation's settings didn't decide that. */
  model?: string;
  /** The versions that it was started to be compared with, and itself, by id. */
  columns?: string[];
  /** The files and tools whose data the server lacked, and could not be sent again. */
  unsent?: string[];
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
    const isPart = (part?: QuestionPart) =>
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

/** The key of each file that these messages name, once. */
export function fileKeys(messages: (QuestionRecord | { role: 'assistant' })[]): string[] {
  const files = messages.flatMap((one) => (one.role === 'user' ? questionFiles(one) : []));
  return [...new Set(files.map(fileKey))];
}

export function progressOf(message: MessageRecord): Progress {
  if (message.role === 'user') return [0, 0, 0];
  return [message.runs, message.events.at(-1)?.at ?? 0, message.events.length];
}

export function isFurther(a: Progress, b: Progress): boolean {
  return (a[0] - b[0] || a[1] - b[1] || a[2] - b[2]) > 0;
}

/** Whether `a` holds more of a reply than `b`. */
export function isAhead(a: ReplyRecord, b: ReplyRecord): boolean {
  return isFurther(progressOf(a), progressOf(b));
}
