import 'server-only';
import { MIMEType } from 'node:util';
import { getStreamAsBuffer, MaxBufferError } from 'get-stream';
import { isSafeImage } from '@/lib/core/protocol/result-images';
import type { SourceReply } from '../connector/connector';
import { httpError, MAX_REPLY_BYTES, tooLarge } from '../connector/failures';
import { jsonOrText } from '../connector/json-or-text';

/** Sent once. No redirect is followed: it could lead credentials to a host that nobody configured. */
export function request(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: 'manual', cache: 'no-store' });
}

export async function readBytes({ body }: Response, limit: number): Promise<Buffer> {
  try {
    return body ? await getStreamAsBuffer(body, { maxBuffer: limit }) : Buffer.alloc(0);
  } catch (error) {
    throw error instanceof MaxBufferError ? tooLarge(limit) : error;
  }
}

export async function send(url: URL, init: RequestInit): Promise<SourceReply> {
  const response = await request(url, init);
  const { status, ok, headers } = response;
  const bytes = await readBytes(response, MAX_REPLY_BYTES);
  const contentType = headers.get('content-type') ?? '';
  const text = decode(bytes, contentType);
  if (!ok) throw httpError(status, text);
  if (bytes.length === 0) return { value: { status } };

  const [type] = contentType.split(';');
  const image = `data:${type};base64,${bytes.toString('base64')}`;
  if (isSafeImage(image)) return { value: undefined, images: [image] };
  if (text.includes('\0')) return { value: { status, type, bytes: bytes.length } };
  return { value: jsonOrText(text) };
}

function decode(bytes: Buffer, contentType: string): string {
  try {
    return new TextDecoder(new MIMEType(contentType).params.get('charset') ?? 'utf-8').decode(
      bytes,
    );
  } catch {
    // The type is missing, or names no known charset.
    return new TextDecoder().decode(bytes);
  }
}
