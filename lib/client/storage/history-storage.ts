import type { Conversation } from '@/lib/core/protocol/stored-records';
import type { Backup, MessageRecord, ReplyRecord, StoredConversation, StoredFile } from './records';

/** In place of a conversation's id, for the files of a chat that has not begun. */
export const NEW_CHAT = '';

/** Parts of upstream requests, for the inspector, by a hash of their content. */
export type Pieces = Record<string, unknown>;

/** Where a conversation stands in the list, and which of its branches is shown. */
export type Bookmark = Partial<Pick<Conversation, 'activeAt' | 'branchId'>>;

export type Erased = StoredConversation & { pieces: Pieces; files: StoredFile[] };

export type ImportCounts = Record<'added' | 'updated' | 'unchanged', number>;

/**
 * Where conversations are kept. Records go in and come out in the current format, and each write
 * happens whole or not at all. Damaged conversations are left out; damaged messages are not.
 */
export interface HistoryStorage {
  /** Only chats: pinned first, then newest first. It reads only `limit` records, however many there are. */
  readConversations(limit: number): Promise<Conversation[]>;
  readAllConversations(): Promise<Conversation[]>;
  readConversation(id: string): Promise<StoredConversation | undefined>;
  /** Every message, in batches that leave the page responsive. */
  readMessageBatches(): AsyncIterable<MessageRecord[]>;
  /**
   * Takes the newer edits of `whole`, its messages that are not stored yet, and `bookmark`, so what
   * another tab changed is kept. A conversation that isn't stored is created, and takes the files
   * that it names over from `NEW_CHAT`.
   */
  writeConversation(whole: StoredConversation, bookmark?: Bookmark): Promise<void>;
  /**
   * Updates a stored reply, unless another tab has taken it further: then nothing is written, and
   * that tab's record is returned. With `claim`, this tab must be the first to reach `reply.runs`.
   */
  writeReply(reply: ReplyRecord, claim?: boolean): Promise<ReplyRecord | undefined>;
  /** Adds what is new in `entries`, and keeps whatever is newer here. */
  importConversations(entries: Backup[]): Promise<ImportCounts>;
  /** Erases a conversation with all that belongs to it, and returns that, for Undo. */
  eraseConversation(id: string): Promise<Erased | undefined>;
  readPieces(conversationId: string, keys: string[]): Promise<unknown[]>;
  /** Adds the pieces that this conversation doesn't have yet. */
  writePieces(conversationId: string, pieces: Pieces): Promise<void>;
  readFile(conversationId: string, key: string): Promise<StoredFile | undefined>;
  /** Adds the files that this conversation doesn't have yet. */
  writeFiles(conversationId: string, files: StoredFile[]): Promise<void>;
  eraseFile(conversationId: string, key: string): Promise<void>;
}
