import { accountHeaders } from '@/lib/client/account/account';
import { refusalOf } from '@/lib/client/reply/read-events';
import { sendInParts } from '@/lib/client/reply/stored-objects';
import { messageError } from '@/lib/core/errors/message';
import type { FilePreview } from '@/lib/core/protocol/file-preview';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';

export type Upload = Pick<AttachedFile, 'filename' | 'mediaType'> & { blob: Blob };

interface Options {
  maxRequestBytes: number;
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

export async function uploadFile(
  file: Upload,
  options: Options,
): Promise<{ key: string; preview: FilePreview }> {
  return new Response(await post(file, {}, options)).json().catch(lost);
}

/** The stored file of one of the tables in a file's preview. */
export const readWholeTable = (file: Upload, index: number, options: Options) =>
  post(file, { table: String(index) }, options);

const lost = () => Promise.reject(messageError('connection-lost'));

/** Not `fetch`, which can't tell how much has gone up. */
async function post(
  { filename: name, mediaType, blob }: Upload,
  query: Record<string, string>,
  { maxRequestBytes, signal, onProgress }: Options,
): Promise<Blob> {
  const inParts = blob.size > maxRequestBytes;
  if (inParts) {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
    query.key = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
    await sendInParts(query.key, blob, signal, onProgress);
  }
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open('POST', `/api/files?${new URLSearchParams({ name, ...query })}`);
  request.setRequestHeader('content-type', mediaType);
  for (const header of accountHeaders()) request.setRequestHeader(...header);
  request.responseType = 'blob';
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  signal.addEventListener('abort', () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(inParts ? undefined : blob);
  });
  const { status, response } = request;
  if (status === 0) return lost();
  if (status === 200 && response) return response;
  throw await refusalOf({ status, json: () => new Response(response).json() });
}
