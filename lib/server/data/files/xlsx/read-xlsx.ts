import { note } from '@/lib/core/data/reading/notes';
import { fileError } from '@/lib/core/errors/file';
import type { Corrections } from '@/lib/core/protocol/corrections';
import type { FileTable } from '../common/file-reading';
import { checkCount, MAX_XLSX_UNPACKED_BYTES } from '../common/limits';
import { listParts } from '../office/list-parts';
import type { Archive } from '../office/open-archive';
import { readXml } from '../office/read-xml';
import type { Merge, Row } from '../sheet/grid';
import { readGrid } from '../sheet/read-grid';
import { cellFormat } from './cell-format';
import { rangeOf, readSheet, unescapeText, type Workbook } from './read-sheet';

/**
 * Every sheet's tables. Sheets are streamed here, because the libraries that read a workbook hold
 * all of its XML at once and leave out merges and formats, on which a table's meaning depends.
 */
export async function readXlsx(
  archive: Archive,
  path: string,
  corrections: Corrections,
): Promise<FileTable[]> {
  archive.checkSize(MAX_XLSX_UNPACKED_BYTES);
  const { sheets, from1904, isUncomputed } = await listSheets(archive.read(path));
  const parts = await listParts(archive, path);
  // Some writers list a part that they had nothing to put in.
  const pathOf = (type: string) =>
    parts.find((part) => part.type === type && archive.names.includes(part.path.toLowerCase()))
      ?.path;
  const [strings, styles] = [pathOf('sharedStrings'), pathOf('styles')];
  const workbook: Workbook = {
    strings: strings ? await readStrings(archive.read(strings)) : [],
    formats: styles ? await readFormats(archive.read(styles), from1904) : [],
    isUncomputed,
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
    const defined = await readDefinedTables(archive, part.path, grid.rows);
    for (const [at, table] of readGrid({ ...grid, defined, id }, corrections).entries()) {
      const name = at > 0 ? `${label} (${at + 1})` : label;
      tables.push({ ...table, label: name, notes: [...notes, ...table.notes] });
    }
    checkCount('tables', tables.length);
  }
  return tables;
}

async function listSheets(xml: AsyncIterable<string>) {
  const sheets: { label: string; id?: string; isHidden: boolean }[] = [];
  let [from1904, isUncomputed] = [false, false];
  await readXml(xml, {
    open(element, attributes, decode) {
      const { name = '', state = 'visible', date1904, fullCalcOnLoad, ...rest } = attributes();
      if (element === 'calcPr') isUncomputed = fullCalcOnLoad === '1' || fullCalcOnLoad === 'true';
      if (element === 'workbookPr' && date1904) from1904 = date1904 === '1' || date1904 === 'true';
      if (element !== 'sheet') return;
      const id = Object.entries(rest).find(([key]) => key.endsWith(':id'))?.[1];
      checkCount('tables', sheets.push({ label: decode(name), id, isHidden: state !== 'visible' }));
    },
  });
  return { sheets, from1904, isUncomputed };
}

/** The ranges of a sheet's defined tables. It marks their rows of totals. */
async function readDefinedTables(
  archive: Archive,
  sheetPath: string,
  rows: Row[],
): Promise<Merge[]> {
  const defined: Merge[] = [];
  for (const { type, path } of await listParts(archive, sheetPath)) {
    if (type !== 'table') continue;
    await readXml(archive.read(path), {
      open(name, attributes) {
        if (name !== 'table') return;
        const { ref, headerRowCount, totalsRowCount = '0' } = attributes();
        const range = rangeOf(ref);
        const totals = totalsRowCount !== '0' && rows.find(({ line }) => line === range.bottom);
        if (totals) Object.assign(totals, { role: 'total', roleColumn: range.left });
        if (headerRowCount !== '0') defined.push(range);
      },
    });
  }
  return defined;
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
      if (name === 'alignment' && list === 'cellXfs')
        Object.assign(formats.at(-1) ?? {}, { indent: Number(attributes().indent ?? 0) });
      if (formats.length > MAX_FORMATS) throw fileError('attachment-too-complex');
    },
  });
  return formats;
}
