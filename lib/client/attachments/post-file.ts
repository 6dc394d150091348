import { accountHeaders } from '@/lib/client/account/account';
import { refusalOf } from '@/lib/client/reply/read-events';
import type { AttachedFile } from '@/lib/client/storage/records';
import type { Table } from '@/lib/core/data/table';
import { messageError } from '@/lib/core/errors/message';
import type { FilePreview } from '@/lib/core/protocol/file-preview';

export type Upload = Pick<AttachedFile, 'filename' | 'mediaType'> & { blob: Blob };

interface Options {
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

export const uploadFile = (file: Upload, options: Options) =>
  post<{ key: string; preview: FilePreview }>(file, '', options);

/** Every row of one of the tables in a file's preview. */
export const readWholeTable = (file: Upload, index: number, options: Options) =>
  post<Table>(file, `&table=${index}`, options);

/** Not `fetch`, which can't tell how much has gone up. */
async function post<Answer>(
  { filename, mediaType, blob }: Upload,
  query: string,
  { signal, onProgress }: Options,
): Promise<Answer> {
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open('POST', `/api/files?${new URLSearchParams({ name: filename })}${query}`);
  request.setRequestHeader('content-type', mediaType);
  for (const header of accountHeaders()) request.setRequestHeader(...header);
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  signal.addEventListener('abort', () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(blob);
  });
  const { status, response } = request;
  if (status === 0) throw messageError('connection-lost');
  if (status === 200 && response) return response;
  throw await refusalOf({ status, json: async () => response });
}
