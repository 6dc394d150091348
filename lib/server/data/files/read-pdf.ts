import { getDocumentProxy } from 'unpdf';
import { note } from '@/lib/core/data/reading/notes';
import { fileError } from '@/lib/core/errors/file';
import { appFile } from '@/lib/server/runtime/app-file';
import type { FileDocument } from './file-reading';
import { checkCount } from './limits';

export async function readPdf(bytes: Uint8Array): Promise<FileDocument> {
  // Without these tables, Chinese in a font that the PDF doesn't carry reads as nothing.
  const cMapUrl = `${appFile('node_modules/pdfjs-dist/cmaps')}/`;
  const file = await getDocumentProxy(new Uint8Array(bytes), {
    cMapUrl,
    cMapPacked: true,
    verbosity: 0,
  }).catch((cause) => {
    throw cause.name === 'PasswordException' ? fileError('attachment-encrypted') : cause;
  });
  checkCount('pages', file.numPages);
  const pages: string[] = [];
  for (let number = 1; number <= file.numPages; number++) {
    const page = await file.getPage(number);
    const { items } = await page.getTextContent();
    const text = items
      .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
      .join('');
    pages.push(text.replace(LOOKALIKES, (form) => form.normalize('NFKC')).trim());
    page.cleanup();
  }
  await file.destroy();
  const blank = pages.flatMap((page, at) => (page ? [] : [at + 1]));
  if (blank.length === pages.length) throw fileError('attachment-scanned');
  const notes = blank.length > 0 ? [note('pages-without-text', { pages: blank.join(', ') })] : [];
  return { pages, paged: true, notes };
}

/** Radicals and ligatures, which PDFs give in place of the characters that people search for. */
const LOOKALIKES = /[\u2f00-\u2fdf\uf900-\ufb06]/g;
