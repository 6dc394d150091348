import { join } from 'node:path';
import { fileError } from '@/lib/core/errors/file';
import { extract } from './extract';
import type { FileDocument } from './file-reading';
import { checkCount, MAX_PDF_PAGES } from './limits';
import { note } from './notes';

export async function readPdf(bytes: Uint8Array, signal: AbortSignal): Promise<FileDocument> {
  // Without these tables, Chinese in a font that the PDF doesn't carry reads as nothing.
  const cMapUrl = `${join(process.env.INFLY_CHAT_APP ?? process.cwd(), 'node_modules/pdfjs-dist/cmaps')}/`;
  const read = await extract<{ pageCount: number; pages: string[] }>(
    { kind: 'pdf', bytes, cMapUrl, maxPages: MAX_PDF_PAGES },
    signal,
  );
  checkCount('pages', read.pageCount);

  const pages = read.pages.map((page) =>
    page.replace(LOOKALIKES, (form) => form.normalize('NFKC')).trim(),
  );
  const blank = pages.flatMap((page, at) => (page ? [] : [at + 1]));
  if (blank.length === pages.length) throw fileError('attachment-scanned');
  const notes = blank.length > 0 ? [note('pages-without-text', { pages: blank.join(', ') })] : [];
  return { pages, paged: true, notes };
}

/** Radicals and ligatures, which PDFs give in place of the characters that people search for. */
const LOOKALIKES = /[\u2f00-\u2fdf\uf900-\ufb06]/g;
