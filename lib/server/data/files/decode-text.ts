import { isUtf8 } from 'node:buffer';
import { fileError } from '@/lib/core/errors/file';

const ENCODINGS = ['UTF-16', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'Big5', 'windows-1252'];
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
  // The first thousands of rows may say nothing, if they are all ASCII.
  const telling = bytes.toString('latin1').search(/[^\t-~]/);
  const start = Math.max(0, telling - 100) & ~1;
  const { detect } = await import('jschardet');
  const { encoding, mimeType } = detect(bytes.subarray(start, start + SAMPLE_BYTES), {
    detectEncodings: ['UTF-8', ...ENCODINGS],
  });
  if (!encoding) {
    throw fileError(
      mimeType?.startsWith('text') ? 'attachment-unknown-encoding' : 'attachment-unsupported',
    );
  }
  if (encoding === 'UTF-16') return bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le';
  return encoding.replace(/-([lb]e)$/i, '$1').replace(/-sig$/i, '');
}
