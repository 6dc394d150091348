import { Parser } from 'saxen';
import { fileError } from '@/lib/core/errors/file';
import { MEGABYTE } from '@/lib/core/protocol/limits';

/** Elements are named without their prefix, which each writer picks for itself. */
export interface XmlHooks {
  open?(
    name: string,
    attributes: () => Record<string, string | undefined>,
    decode: (text: string) => string,
  ): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** The parser goes over an unfinished tag or text again with every chunk. */
const MAX_TOKEN_LENGTH = 2 * MEGABYTE;

/** Streams XML through the hooks. Entities that the document defines are never expanded. */
export async function readXml(chunks: AsyncIterable<string>, hooks: XmlHooks): Promise<void> {
  let sinceTag = 0;
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  const parser = new Parser()
    .on('openTag', (name, attributes, decode) => {
      sinceTag = 0;
      hooks.open?.(local(name), attributes, decode);
    })
    .on('closeTag', (name) => hooks.close?.(local(name)))
    .on('text', (text, decode) => hooks.text?.(decode(text)))
    .on('cdata', (text) => hooks.text?.(text));
  for await (const chunk of chunks) {
    sinceTag += chunk.length;
    parser.write(chunk);
    if (sinceTag > MAX_TOKEN_LENGTH) throw fileError('attachment-too-complex');
  }
  parser.end();
}
