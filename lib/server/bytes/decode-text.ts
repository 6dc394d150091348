import { isUtf8 } from 'node:buffer';
import { detect } from 'jschardet';

const ENCODINGS = [
  'UTF-8',
  'UTF-16',
  'UTF-16LE',
  'UTF-16BE',
  'GB18030',
  'Big5',
  'SHIFT_JIS',
  'EUC-JP',
  'EUC-KR',
  'windows-1251',
  'windows-1252',
];
const SAMPLE_BYTES = 2 ** 16;
const BINARY_TYPE =
  /^((image|audio|video|font)\/(?!svg)|application\/(pdf|g?zip|x-(tar|gzip|protobuf)|vnd\.openxml))/i;

export const isBinaryType = (contentType: string) => BINARY_TYPE.test(contentType);

/**
 * A file's or a reply's text. Undefined if the bytes are not text, or not in an encoding that can be
 * told: no character is ever replaced. Chinese files and services often use GBK and don't say so.
 */
export function decodeText(bytes: Buffer, contentType = ''): string | undefined {
  if (isBinaryType(contentType)) return undefined;
  const declared = contentType.match(/charset="?([\w-]+)/i)?.[1];
  const isPlain = isUtf8(bytes) && !bytes.subarray(0, 1000).includes(0);
  const text =
    (declared && decode(bytes, declared)) ??
    decode(bytes, isPlain ? 'utf-8' : detectEncoding(bytes));
  return text?.includes('\0') ? undefined : text;
}

function decode(bytes: Buffer, encoding: string): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no €.
    return decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' }) + decoder.decode();
  } catch {
    return undefined;
  }
}

function detectEncoding(bytes: Buffer): string {
  const encoding = detect(sampleOf(bytes), { detectEncodings: ENCODINGS }).encoding ?? '';
  if (!/^utf-16/i.test(encoding)) return encoding.replace(/-sig$/i, '');
  // The library can take the wrong byte order, in which English looks like Chinese.
  return bytes[0] === 0xfe || bytes[0] === 0 ? 'utf-16be' : 'utf-16le';
}

/** Only the words that aren't ASCII: among many English ones, a few Chinese pass for Western text. */
function sampleOf(bytes: Buffer): Buffer {
  const start = bytes.subarray(0, SAMPLE_BYTES);
  if (start.includes(0)) return start;
  const text = bytes.toString('latin1');
  const words = new Set<string>();
  let length = 0;
  for (const { 0: tail, index } of text.matchAll(/[\x80-\xff][\d@-\xff]*/g)) {
    const head = /[a-z]*$/i.exec(text.slice(Math.max(index - 20, 0), index));
    words.add(`${head}${tail} `);
    length += tail.length;
    if (length > SAMPLE_BYTES) break;
  }
  return Buffer.from([...words].join('').slice(0, SAMPLE_BYTES), 'latin1');
}
