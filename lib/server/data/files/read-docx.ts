import mammoth from 'mammoth';
import type { Cell } from '@/lib/core/data/table';
import { fileError } from '@/lib/core/errors/file';
import type { FileReading, FileTable } from './file-reading';
import { addRow, type Sheet } from './grid';
import { checkCount, MAX_DOCX_UNPACKED_BYTES, MAX_FILE_TABLES } from './limits';
import type { Archive } from './open-archive';
import { readGrid } from './read-grid';
import { readXml } from './read-xml';

/** The library takes about 2 kB of memory for each. A book of a thousand pages has fewer. */
const MAX_ELEMENTS = 300_000;

/** The text as Markdown. Its tables stay in it, and those that hold records become tables too. */
export async function readDocx(bytes: Uint8Array, archive: Archive): Promise<FileReading> {
  archive.checkSize(MAX_DOCX_UNPACKED_BYTES);
  // The library unpacks the parts itself, and believes their stated sizes.
  let elements = 0;
  const open = () => {
    if (++elements > MAX_ELEMENTS) throw fileError('attachment-too-complex');
  };
  for (const name of archive.names) await readXml(archive.read(name), { open });
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const html = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    { convertImage, includeEmbeddedStyleMap: false },
  );
  const { text, grids } = await readHtml(html.value);
  const tables: FileTable[] = [];
  for (const grid of grids.filter(({ rows }) => rows.length > 2).slice(0, MAX_FILE_TABLES)) {
    const read = readGrid(grid);
    tables.push(...read.filter(({ columns, rowCount }) => columns.length > 1 && rowCount > 1));
  }
  return { tables, documents: [{ pages: [text], paged: false }] };
}

async function readHtml(html: string) {
  const blocks: string[] = [];
  const grids: Sheet[] = [];
  let text = '';
  let tableDepth = 0;
  let table = newTable();
  /** For each open list, its next number, or 0 if it has bullets. */
  const lists: number[] = [];

  function endBlock() {
    if (tableDepth > 0) text += ' ';
    else {
      if (text.trim()) blocks.push(text.trimEnd());
      text = '';
    }
  }

  await readXml(inChunks(`<body>${html}</body>`), {
    open(name, attributes) {
      if (name === 'table') {
        endBlock();
        if (++tableDepth === 1) table = newTable();
      } else if (name === 'br') text += tableDepth > 0 ? ' ' : '\n';
      else if (tableDepth === 1 && /^t[dh]$/.test(name)) table.openCell(attributes());
      else if (name === 'ol' || name === 'ul') {
        endBlock();
        lists.push(name === 'ol' ? 1 : 0);
      } else if (name === 'li') {
        const number = lists.pop() ?? 0;
        text += `${'  '.repeat(lists.length)}${number ? `${number}.` : '-'} `;
        lists.push(number && number + 1);
      } else if (/^h\d$/.test(name) && tableDepth === 0) text += `${'#'.repeat(Number(name[1]))} `;
    },
    text(part) {
      text += part;
    },
    close(name) {
      if (name === 'ol' || name === 'ul') lists.pop();
      else if (/^(p|li|h\d)$/.test(name)) endBlock();
      else if (tableDepth === 1 && /^t[dh]$/.test(name)) {
        table.closeCell(text.replace(/\s+/g, ' '));
        text = '';
      } else if (tableDepth === 1 && name === 'tr') table.closeRow();
      else if (name === 'table' && --tableDepth === 0) {
        grids.push(table.grid);
        blocks.push(table.grid.rows.map(({ cells }) => `| ${cells.join(' | ')} |`).join('\n'));
      }
    },
  });
  return { text: blocks.join('\n\n'), grids };
}

function newTable() {
  const grid: Required<Omit<Sheet, 'delimiter'>> = { rows: [], merges: [] };
  /** For each column, the last line that a cell from above covers. */
  const covered: number[] = [];
  let cells: Cell[] = [];
  let line = 1;
  let [left, right] = [0, -1];
  return {
    grid,
    openCell({ colspan = '1', rowspan = '1' }) {
      for (left = right + 1; (covered[left] ?? 0) >= line; ) left++;
      right = left + Number(colspan) - 1;
      checkCount('columns', right + 1);
      const bottom = line + Number(rowspan) - 1;
      for (let at = left; at <= right; at++) covered[at] = bottom;
      if (right > left || bottom > line) grid.merges.push({ top: line, bottom, left, right });
    },
    closeCell(text: string) {
      cells[left] = text;
    },
    closeRow() {
      addRow(grid.rows, line++, cells);
      cells = [];
      right = -1;
    },
  };
}

async function* inChunks(text: string) {
  for (let at = 0; at < text.length; at += 2 ** 16) yield text.slice(at, at + 2 ** 16);
}
