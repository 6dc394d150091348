import 'server-only';
import { isSafeImage } from '@/lib/core/protocol/result-images';
import { redactReply } from '@/lib/server/config/redact';
import type { SourceReply } from '../connector/connector';
import { decodeText } from '../connector/decode-text';
import { httpError, MAX_REPLY_BYTES } from '../connector/failures';
import { jsonOrText } from '../connector/json-or-text';
import { readBytes } from '../connector/read-bytes';

const SEE_OTHER = 303;

/** Sent once. No redirect is followed: it could lead credentials to a host that nobody configured. */
export function request(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: 'manual', cache: 'no-store' });
}

export async function send(url: URL, init: RequestInit): Promise<SourceReply> {
  const response = await request(url, init);
  const { status, ok, headers } = response;
  const bytes = await readBytes(response.body, MAX_REPLY_BYTES);
  const contentType = headers.get('content-type') ?? '';
  const text = decodeText(bytes, contentType);
  if (status === SEE_OTHER && init.method !== 'GET') {
    const location = URL.parse(headers.get('location') ?? '', url)?.href.replace(url.origin, '');
    return {
      value: redactReply({ status, note: 'Accepted. The outcome is at location.', location }),
    };
  }
  if (!ok) throw httpError(status, text);
  if (bytes.length === 0) return { value: { status } };
  if (text !== undefined) return { value: jsonOrText(text) };

  const [type = ''] = contentType.split(';');
  const image = type.startsWith('image/') && `data:${type};base64,${bytes.toString('base64')}`;
  if (isSafeImage(image)) return { value: undefined, images: [image] };
  const note = 'Not shown: it is binary, or text in an unknown encoding.';
  return { value: redactReply({ status, type, bytes: bytes.length, note }) };
}
