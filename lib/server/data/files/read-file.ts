import 'server-only';
import { fileError } from '@/lib/core/errors/file';
import type { FileReading, FileTable } from './file-reading';

export interface GivenFile {
  name: string;
  mediaType?: string;
  bytes: Uint8Array;
}

export async function readFile(file: GivenFile, signal?: AbortSignal): Promise<FileReading> {
  signal?.throwIfAborted();
  if (file.bytes.includes(0)) throw fileError('attachment-unsupported');
  return {
    tables: [],
    documents: [{ pages: [new TextDecoder().decode(file.bytes)], paged: false }],
  };
}

export function readDelimitedText(_text: string): FileTable | undefined {
  return undefined;
}
