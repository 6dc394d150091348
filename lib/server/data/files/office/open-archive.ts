import { type Entry, fromBufferPromise } from 'yauzl';
import { fileError } from '@/lib/core/errors/file';
import { MEGABYTE } from '@/lib/core/protocol/limits';

export interface Archive {
  /** Of the XML parts, in lower case. Pictures are never unpacked. */
  names: string[];
  /** Refuses an archive whose XML is larger. A part that outgrows its stated size fails to read. */
  checkSize(limit: number): void;
  read(name: string): AsyncIterable<string>;
}

const MAX_ENTRIES = 10_000;
/** Real sheets pack about ten to one. */
const MAX_RATIO = 200;

export async function openArchive(bytes: Buffer): Promise<Archive> {
  const zip = await fromBufferPromise(bytes, { lazyEntries: true, autoClose: false });
  if (zip.entryCount > MAX_ENTRIES) throw fileError('attachment-too-complex');
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) {
    if (entry.isEncrypted()) throw fileError('attachment-encrypted');
    if (/\.(xml|rels)$/i.test(entry.fileName)) entries.set(entry.fileName.toLowerCase(), entry);
  }

  return {
    names: [...entries.keys()],
    checkSize(most) {
      const size = [...entries.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
      const limit = Math.min(most, Math.max(32 * MEGABYTE, bytes.length * MAX_RATIO));
      if (size > limit) {
        const values = { megabytes: Math.floor(limit / MEGABYTE) };
        throw fileError('attachment-unpacks-too-large', { values });
      }
    },
    async *read(name) {
      const entry = entries.get(name.toLowerCase());
      if (!entry) throw fileError('attachment-damaged');
      const decoder = new TextDecoder();
      for await (const chunk of await zip.openReadStreamPromise(entry)) {
        // A part that is stored unpacked comes whole.
        for (let at = 0; at < chunk.length; at += 2 ** 16) {
          yield decoder.decode(chunk.subarray(at, at + 2 ** 16), { stream: true });
        }
      }
    },
  };
}
