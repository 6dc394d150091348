import { MIMEType } from 'node:util';

const BINARY_TYPE =
  /^((image|audio|video|font)\/(?!svg)|application\/(pdf|g?zip|x-(tar|gzip|protobuf)|vnd\.openxml))/i;

/**
 * Undefined if the bytes are not text, or not in an encoding that can be told. Chinese services
 * often send GBK and don't say so.
 */
export function decodeText(bytes: Uint8Array, contentType = ''): string | undefined {
  if (BINARY_TYPE.test(contentType)) return undefined;
  const declared = byteOrderMark(bytes) ?? charsetOf(contentType);
  const text = (declared && decode(bytes, declared)) ?? decode(bytes, 'utf-8') ?? asChinese(bytes);
  return text?.includes('\0') ? undefined : text;
}

function byteOrderMark([first, second]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

function charsetOf(contentType: string): string | undefined {
  try {
    return new MIMEType(contentType).params.get('charset') ?? undefined;
  } catch {
    return undefined;
  }
}

function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Much that isn't GBK decodes as GBK, but to rare characters. Real text keeps to the common rows. */
function asChinese(bytes: Uint8Array): string | undefined {
  let [pairs, common] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const lead = bytes[at] ?? 0;
    if (lead < 0x80) continue;
    pairs++;
    if ((bytes[++at] ?? 0) >= 0xa1 && lead >= 0xa1 && lead <= 0xd7) common++;
  }
  return common >= pairs * 0.8 ? decode(bytes, 'gb18030') : undefined;
}
