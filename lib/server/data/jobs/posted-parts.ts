import { dataError } from '@/lib/core/errors/data';
import type { FilePart, PostedPart } from '@/lib/core/protocol/chat-request';
import { splitImages } from '@/lib/core/protocol/result-images';

/** What a posted result's tables were made from. */
export function heldValue({ output, resultProviderMetadata }: PostedPart): unknown {
  return resultProviderMetadata?.data?.value ?? splitImages(output).rest;
}

/** Any other address would have the server fetch whatever a visitor names. */
export function decodeDataUrl({ url, filename: name = 'file' }: FilePart): Buffer {
  const [head, isBase64] = url.slice(0, 500).match(/^data:[^,]*?(;base64)?,/i) ?? [];
  if (!head) throw dataError('file-not-inline', { values: { name } });
  return isBase64
    ? Buffer.from(url.slice(head.length), 'base64')
    : unescapeBuffer(url.slice(head.length));
}

const unescapeBuffer = (text: string) =>
  Buffer.from(
    Buffer.from(text)
      .toString('latin1')
      .replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    'latin1',
  );

export const jsonEnd = (body: Buffer, hasBytes: boolean) =>
  hasBytes ? body.indexOf('\n') + 1 : body.length;
