import type { Corrections } from '@/lib/core/protocol/corrections';
import { readCorrections } from '@/lib/core/protocol/corrections';
import { listParts } from './office/list-parts';
import 'server-only';
import { extname } from 'node:path';
import { AppError } from '@/lib/core/errors/app-error';
import { fileError } from '@/lib/core/errors/file';
import { MAX_FILE_BYTES, MAX_IMAGE_BYTES, MEGABYTE } from '@/lib/core/protocol/limits';
import { decodeText } from '@/lib/server/bytes/decode-text';
import type { FileReading } from './common/file-reading';
import { readJson } from './read-json';
import { isSurelyTable, readDelimited, withPlainLineEnds } from './sheet/read-delimited';

export interface GivenFile {
  name: string;
  mediaType?: string;
  bytes: Uint8Array;
}

/** Each matches a file's first bytes. */
const IMAGES = {
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
};
const PDF = /^\s*%PDF-|^\xef\xbb\xbf%PDF-/;
const OLD_OFFICE = /^\xd0\xcf.\xe0|^\{\\rtf/;
const ZIP = 'PK\x03\x04';

/** What a file holds. Its bytes say what it is; its name and media type only tell kinds of text apart. */
export async function readFile(file: GivenFile): Promise<FileReading> {
  const { corrections, offset } = readCorrections(file.bytes);
  const { buffer, byteOffset, length } = file.bytes.subarray(offset);
  if (length > MAX_FILE_BYTES) {
    throw fileError('attachment-too-large', { values: { megabytes: MAX_FILE_BYTES / MEGABYTE } });
  }
  try {
    const reading = await readByKind({
      ...file,
      corrections,
      bytes: Buffer.from(buffer, byteOffset, length),
    });
    const hasText = reading.documents.some(({ pages }) => pages.some((page) => /\S/.test(page)));
    if (!hasText && !reading.image && reading.tables.length === 0)
      throw fileError('attachment-empty');
    return reading;
  } catch (cause) {
    throw cause instanceof AppError ? cause : fileError('attachment-damaged', { cause });
  }
}

type BufferedFile = GivenFile & { bytes: Buffer; corrections: Corrections };

async function readByKind(file: BufferedFile): Promise<FileReading> {
  const { bytes } = file;
  const start = bytes.toString('latin1', 0, 64);
  const [mediaType] = Object.entries(IMAGES).find(([, pattern]) => pattern.test(start)) ?? [];
  if (mediaType) {
    if (bytes.length <= MAX_IMAGE_BYTES) return { tables: [], documents: [], image: { mediaType } };
    const values = { megabytes: MAX_IMAGE_BYTES / MEGABYTE };
    throw fileError('attachment-image-too-large', { values });
  }
  if (PDF.test(start)) {
    const { readPdf } = await import('./pdf/read-pdf');
    return { tables: [], documents: [await readPdf(bytes)] };
  }
  if (OLD_OFFICE.test(start)) {
    // A password wraps a new Office file in the old container.
    const isLocked = bytes.includes('EncryptedPackage', 0, 'utf16le');
    throw fileError(isLocked ? 'attachment-encrypted' : 'attachment-old-format');
  }
  return start.startsWith(ZIP) ? readOffice(file) : readText(file);
}

async function readOffice({ bytes, corrections }: BufferedFile): Promise<FileReading> {
  const { openArchive } = await import('./office/open-archive');
  const archive = await openArchive(bytes);
  const named = (await listParts(archive)).find(({ type }) => type === 'officeDocument')?.path;
  const main =
    named ??
    archive.names.find((name) => /^(xl\/workbook|word\/document\d*)\.xml$/.test(name)) ??
    '';
  if (/^xl\/.*\.xml$|workbook\w*\.xml$/i.test(main)) {
    const { readXlsx } = await import('./xlsx/read-xlsx');
    return { tables: await readXlsx(archive, main, corrections), documents: [] };
  }
  if (/^word\/|document\w*\.xml$/i.test(main)) {
    const { readDocx } = await import('./docx/read-docx');
    return readDocx(archive, main, corrections);
  }
  throw fileError('attachment-unsupported');
}

function readText({ name, mediaType = '', bytes, corrections }: BufferedFile): FileReading {
  const ending = extname(name).slice(1).toLowerCase();
  if (/^(pdf|xlsx|docx|png|jpe?g|gif|webp)$/.test(ending) && bytes.length > 0) {
    throw fileError('attachment-damaged');
  }
  const decoded = decodeText(bytes);
  if (decoded === undefined)
    throw fileError(bytes.includes(0) ? 'attachment-unsupported' : 'attachment-unknown-encoding');
  const text = withPlainLineEnds(decoded);
  // Many systems export a web page or delimited text, and call it .xls.
  if (/^(xls|doc)$/.test(ending) && /^\s*(<|MIME-)/.test(text))
    throw fileError('attachment-old-format');

  const kind = ending || (/csv|tab-separated|json/.exec(mediaType)?.[0] ?? 'txt');
  const isJson = /^(json|jsonl|ndjson)$/.test(kind);
  if (/^\s*[[{]/.test(text) ? isJson || /^(txt|log)$/.test(kind) : isJson && text.trim()) {
    const reading = readJson(text);
    if (reading) return reading;
    if (isJson) throw fileError('attachment-bad-json');
  }
  if (
    /^(csv|tsv|tab|tab-separated|xls)$/.test(kind) ||
    (/^(txt|dat)$/.test(kind) && isSurelyTable(text))
  ) {
    return { tables: readDelimited(text, corrections), documents: [] };
  }
  return { tables: [], documents: [{ pages: [text], paged: false }] };
}
