import { pagingHeaders } from '@/lib/core/data/paging/read-paging';
import { isBinaryType } from '@/lib/server/bytes/decode-text';
import { limited, SMALL_BYTES, spool } from '@/lib/server/bytes/read-stream';
import { NOT_TEXT, Unparsed } from '@/lib/server/bytes/unparsed';
import { tooLarge } from '../connector/failures';
import 'server-only';
import { isSafeImage } from '@/lib/core/protocol/result-images';
import { decodeText } from '@/lib/server/bytes/decode-text';
import { jsonOrText } from '@/lib/server/bytes/unparsed';
import { redactReply } from '@/lib/server/config/redact';
import type { SourceReply } from '../connector/connector';
import { httpError, MAX_REPLY_BYTES } from '../connector/failures';

const SEE_OTHER = 303;

/** Sent once. No redirect is followed: it could lead credentials to a host that nobody configured. */
export function request(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: 'manual', cache: 'no-store' });
}

export async function send(url: URL, init: RequestInit): Promise<SourceReply> {
  const response = await request(url, init);
  const page = { headers: pagingHeaders(response.headers), address: url.origin + url.pathname };
  return { ...(await readReply(response, url, init)), page };
}

async function readReply(response: Response, url: URL, init: RequestInit): Promise<SourceReply> {
  const { status, ok, headers } = response;
  const contentType = headers.get('content-type') ?? '';
  const bytes = await spool(
    limited(response.body, MAX_REPLY_BYTES, tooLarge),
    ok && !isBinaryType(contentType) ? SMALL_BYTES : Infinity,
  );
  if ('path' in bytes) return { value: new Unparsed({ ...bytes, contentType }) };
  const text = decodeText(bytes, contentType);
  if (status === SEE_OTHER && init.method !== 'GET') {
    const location = URL.parse(headers.get('location') ?? '', url)?.href.replace(url.origin, '');
    return {
      value: redactReply({ status, note: 'Accepted. The outcome is at location.', location }),
    };
  }
  if (!ok) throw httpError(status, text, headers);
  if (bytes.length === 0) return { value: { status } };
  if (text !== undefined) return { value: jsonOrText(text) };

  const [type = ''] = contentType.split(';');
  const image = type.startsWith('image/') && `data:${type};base64,${bytes.toString('base64')}`;
  if (isSafeImage(image)) return { value: undefined, images: [image] };
  return { value: redactReply({ status, type, bytes: bytes.length, note: NOT_TEXT }) };
}
