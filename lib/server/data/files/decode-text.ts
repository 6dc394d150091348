import { isUtf8 } from 'node:buffer';
import { fileError } from '@/lib/core/errors/file';

const ENCODINGS = ['UTF-8', 'UTF-16', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'Big5', 'windows-1252'];
const SAMPLE_BYTES = 2 ** 16;

/** Text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. No character is ever replaced. */
export async function decodeText(bytes: Buffer): Promise<string> {
  const isPlain = isUtf8(bytes) && !bytes.subarray(0, 1000).includes(0);
  const encoding = isPlain ? 'utf-8' : await detectEncoding(bytes);
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no €.
    return decoder.decode(bytes, { stream: !isPlain }) + decoder.decode();
  } catch (cause) {
    throw fileError('attachment-unknown-encoding', { cause });
  }
}

async function detectEncoding(bytes: Buffer): Promise<string> {
  const { detect } = await import('jschardet');
  const { encoding, mimeType } = detect(sampleOf(bytes), { detectEncodings: ENCODINGS });
  if (!encoding) {
    throw fileError(
      mimeType?.startsWith('text') ? 'attachment-unknown-encoding' : 'attachment-unsupported',
    );
  }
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
