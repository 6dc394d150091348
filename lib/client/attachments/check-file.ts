import { fileError } from '@/lib/core/errors/file';
import {
  MAX_FILE_BYTES,
  MAX_FILES,
  MAX_IMAGE_BYTES,
  MAX_REQUEST_BYTES,
  MEGABYTE,
} from '@/lib/core/protocol/limits';
import { attachError } from './attach-error';

export interface FileRules {
  maxRequestBytes: number;
  takesParts?: boolean;
  takesImages: boolean;
}

interface Measured {
  size: number;
  mediaType: string;
}

/** Kept free in a request for the conversation's text. */
const TEXT_BYTES = MEGABYTE / 4;

export const isImage = ({ mediaType }: Pick<Measured, 'mediaType'>) =>
  /^image\/(png|jpeg|gif|webp)$/.test(mediaType);

/** A server that lacks a message's files gets them in one request, with room for their tables, or else in parts. */
export function fileLimits({ maxRequestBytes, takesParts }: Omit<FileRules, 'takesImages'>) {
  const together = (((takesParts ? MAX_REQUEST_BYTES.own : maxRequestBytes) - TEXT_BYTES) * 3) / 4;
  return { together, each: Math.min(together, MAX_FILE_BYTES) };
}

export const toMegabytes = (bytes: number) => Math.floor((bytes / MEGABYTE) * 10) / 10;

/** Throws if `file` can't join the `others` of its message. */
export function checkFile(file: Measured, others: Measured[], rules: FileRules) {
  const { each, together } = fileLimits(rules);
  const over = (bytes: number) => ({ values: { megabytes: toMegabytes(bytes) } });
  if (isImage(file) && !rules.takesImages) throw attachError('attachment-image-unseen');
  if (isImage(file) && file.size > Math.min(each, MAX_IMAGE_BYTES)) {
    throw fileError('attachment-image-too-large', over(Math.min(each, MAX_IMAGE_BYTES)));
  }
  if (file.size > each) throw fileError('attachment-too-large', over(each));
  if (others.length >= MAX_FILES) {
    throw attachError('attachment-one-too-many', { values: { limit: MAX_FILES } });
  }
  if (others.reduce((sum, { size }) => sum + size, file.size) > together) {
    throw attachError('attachments-too-large', over(together));
  }
}
