import { posix } from 'node:path';
import { note } from '@/lib/core/data/reading/notes';
import { fileError } from '@/lib/core/errors/file';
import { cellFormat } from './cell-format';
import type { FileTable } from './file-reading';
import { checkCount, MAX_XLSX_UNPACKED_BYTES } from './limits';
import type { Archive } from './open-archive';
import { readGrid } from './read-grid';
import { readSheet, unescapeText, type Workbook } from './read-sheet';
import { readXml } from './read-xml';

/**
 * Every sheet's tables. Sheets are streamed here, because the libraries that read a workbook hold
 * all of its XML at once and leave out merges and formats, on which a table's meaning depends.
 */
export async function readXlsx(archive: Archive): Promise<FileTable[]> {
  archive.checkSize(MAX_XLSX_UNPACKED_BYTES);
  const { sheets, from1904 } = await listSheets(archive.read('xl/workbook.xml'));
  const parts = await listParts(archive.read('xl/_rels/workbook.xml.rels'));
  const pathOf = (type: string) => parts.find((part) => part.type === type)?.path;
  const [strings, styles] = [pathOf('sharedStrings'), pathOf('styles')];
  const workbook: Workbook = {
    strings: strings ? await readStrings(archive.read(strings)) : [],
    formats: styles ? await readFormats(archive.read(styles), from1904) : [],
    cellCount: 0,
    characters: 0,
  };

  const tables: FileTable[] = [];
  for (const { label, id, isHidden } of sheets) {
    const part = parts.find((one) => one.id === id);
    if (!part) throw fileError('attachment-damaged');
    if (part.type !== 'worksheet') continue;
    const { grid, notes } = await readSheet(archive.read(part.path), workbook);
    if (isHidden) notes.push(note('hidden-sheet'));
    for (const [at, table] of readGrid(grid).entries()) {
      const name = at > 0 ? `${label} (${at + 1})` : label;
      tables.push({ ...table, label: name, notes: [...notes, ...table.notes] });
    }
    checkCount('tables', tables.length);
  }
  return tables;
}

async function listSheets(xml: AsyncIterable<string>) {
  const sheets: { label: string; id?: string; isHidden: boolean }[] = [];
  let from1904 = false;
  await readXml(xml, {
    open(element, attributes, decode) {
      const { name = '', state = 'visible', date1904, ...rest } = attributes();
      if (element === 'workbookPr' && date1904) from1904 = date1904 === '1' || date1904 === 'true';
      if (element !== 'sheet') return;
      const id = Object.entries(rest).find(([key]) => key.endsWith(':id'))?.[1];
      checkCount('tables', sheets.push({ label: decode(name), id, isHidden: state !== 'visible' }));
    },
  });
  return { sheets, from1904 };
}

async function listParts(xml: AsyncIterable<string>) {
  const parts: { id?: string; type: string; path: string }[] = [];
  await readXml(xml, {
    open(_, attributes) {
      const { Id: id, Type: type = '', Target: target } = attributes();
      if (target)
        parts.push({ id, type: posix.basename(type), path: posix.resolve('/xl', target).slice(1) });
    },
  });
  return parts;
}

async function readStrings(xml: AsyncIterable<string>): Promise<string[]> {
  const strings: string[] = [];
  let text = '';
  let isText = false;
  let isPronunciation = false;
  await readXml(xml, {
    open(name) {
      if (name === 'rPh') isPronunciation = true;
      isText = name === 't' && !isPronunciation;
    },
    text(part) {
      if (isText) text += part;
    },
    close(name) {
      isText = false;
      if (name === 'rPh') isPronunciation = false;
      if (name !== 'si') return;
      checkCount('cells', strings.push(unescapeText(text)));
      text = '';
    },
  });
  return strings;
}

/** Excel itself allows no more. */
const MAX_FORMATS = 2 ** 16;

async function readFormats(xml: AsyncIterable<string>, from1904: boolean) {
  const codes = new Map<number, string>();
  const formats: Workbook['formats'] = [];
  let list = '';
  await readXml(xml, {
    open(name, attributes, decode) {
      if (/^(numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(name)) list = name;
      const { numFmtId = '0', formatCode = '' } = attributes();
      const id = Number(numFmtId);
      if (name === 'numFmt' && list === 'numFmts') codes.set(id, decode(formatCode));
      if (name === 'xf' && list === 'cellXfs')
        formats.push(cellFormat(id, codes.get(id), from1904));
      if (formats.length > MAX_FORMATS) throw fileError('attachment-too-complex');
    },
  });
  return formats;
}
