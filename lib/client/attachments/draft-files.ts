import { nanoid } from 'nanoid';
import { createStore } from 'zustand/vanilla';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { dropFile, keepFiles } from '@/lib/client/storage/files';
import type { StoredFile } from '@/lib/client/storage/records';
import type { Problem } from '@/lib/core/errors/app-error';
import { parseJson } from '@/lib/core/json/parse-json';
import { HELD_FILE_SCHEME } from '@/lib/core/protocol/limits';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';

/** A file of a message that is being written. It is ready to send once it has a `preview`. */
export interface DraftFile extends Omit<AttachedFile, 'type' | 'url'>, Partial<StoredFile> {
  id: string;
  /** What it is stored under: its `id`, until the server has given its hash. */
  key: string;
  /** Set from the moment that work on it begins. */
  work?: AbortController;
  /** How much has gone up, from 0 to 1. */
  progress?: number;
  problem?: Problem;
}

/** By owner: a conversation's id, or `NEW_CHAT`. An upload goes on whatever is on screen. */
export const draftFiles = createStore<ReadonlyMap<string, DraftFile[]>>(() => new Map());

const draftName = (owner: string) => `${owner}:files`;

export const filesOf = (owner: string) => draftFiles.getState().get(owner) ?? [];

export function showFiles(owner: string, files: DraftFile[]) {
  draftFiles.setState((drafts) => new Map(drafts).set(owner, files), true);
}

/** Shows the files, and lists them for the next page load. */
export function setFiles(owner: string, files: DraftFile[]) {
  showFiles(owner, files);
  const listed = files.map(({ id, key, filename, mediaType, size }) => ({
    id,
    key,
    filename,
    mediaType,
    size,
  }));
  writeDraft(draftName(owner), files.length > 0 ? JSON.stringify(listed) : '');
}

export function restoreFiles(owner: string) {
  if (filesOf(owner).length > 0) return;
  const listed = parseJson(readDraft(draftName(owner)));
  if (Array.isArray(listed)) showFiles(owner, listed);
}

/** Ends their uploads. What is stored of them stays. */
export function forgetFiles(owner: string) {
  for (const { work } of filesOf(owner)) work?.abort();
  showFiles(owner, []);
}

export function addFiles(owner: string, picked: File[]) {
  const added = picked.map((blob) => {
    const id = nanoid();
    const mediaType = blob.type || 'application/octet-stream';
    return { id, key: id, filename: blob.name, mediaType, size: blob.size, blob };
  });
  showFiles(owner, [...filesOf(owner), ...added]);
}

export const isReady = (file: DraftFile): file is DraftFile & Required<StoredFile> =>
  file.preview !== undefined;

export function toPart({ filename, mediaType, key, size }: DraftFile): AttachedFile {
  return { type: 'file', mediaType, filename, url: HELD_FILE_SCHEME + key, size };
}

/** Empties a draft whose ready files have been sent in a conversation. */
export function handOver(owner: string, conversationId: string) {
  const files = filesOf(owner);
  if (files.length === 0) return;
  setFiles(owner, []);
  const sent = files.filter(isReady).map(({ key, blob, preview }) => ({ key, blob, preview }));
  // They are stored already, unless another tab sent or removed the same file meanwhile.
  void keepFiles(conversationId, sent);
  for (const { id, problem } of files) if (problem) void dropFile(owner, id);
}
