import { type NoteName, note } from '@/lib/core/data/reading/notes';
import type { Cell } from '@/lib/core/data/table';
import type { Corrections } from '@/lib/core/protocol/corrections';
import type { FileReading } from '../common/file-reading';
import { checkCount, MAX_DOCX_UNPACKED_BYTES, MAX_FILE_TABLES } from '../common/limits';
import { listParts } from '../office/list-parts';
import type { Archive } from '../office/open-archive';
import type { Merge, Row, Sheet } from '../sheet/grid';
import { addRow } from '../sheet/grid';
import { readGrid } from '../sheet/read-grid';
import { numberer } from './numbering';
import { writeEquation } from './write-equation';
import { all, child, readTree, valueAt, type XmlNode } from './xml-tree';

/** What holds no text of the document's own, or a second copy of some. */
const UNREAD = /^(del|moveFrom|instrText|Fallback|rt|\w+Pr)$/;
const CHARACTERS: Record<string, string> = { tab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };
const SCRIPTS: Record<string, string> = { superscript: '^', subscript: '_' };

/**
 * The text as Markdown, with its page headers and notes. Its tables stay in it, and those that hold
 * records become tables too. The libraries for this renumber clauses and drop equations.
 */
export async function readDocx(
  archive: Archive,
  path: string,
  corrections: Corrections,
): Promise<FileReading> {
  archive.checkSize(MAX_DOCX_UNPACKED_BYTES);
  const parts = await listParts(archive, path);
  const read = (type: string) =>
    Promise.all(
      parts
        .filter((part) => part.type === type && archive.names.includes(part.path.toLowerCase()))
        .map((part) => readTree(archive.read(part.path))),
    );
  const writer = new Writer((await read('styles'))[0], (await read('numbering'))[0]);

  const margins = async (type: string, name: string) =>
    [...new Set((await read(type)).map((part) => writer.blocks(part).join(' ')))]
      .filter((text) => /\p{L}/u.test(text))
      .map((text) => `[${name}: ${text}]`);
  const body = writer.blocks(await readTree(archive.read(path)));
  const sheets = [...writer.sheets];
  const footnotes = [...(await read('footnotes')), ...(await read('endnotes'))].flatMap(
    ({ children }) =>
      children
        .filter(({ attributes }) => !attributes.type)
        .map(
          (one) => `[^${one.name[0]}${one.attributes.id}]: ${writer.blocks(one).join(' ').trim()}`,
        ),
  );
  const text = [
    ...(await margins('header', 'Page header')),
    ...body,
    ...footnotes,
    ...(await margins('footer', 'Page footer')),
  ].join('\n\n');

  const tables = sheets
    .filter(({ rows }) => rows.length > 2)
    .slice(0, MAX_FILE_TABLES)
    .flatMap((sheet, at) => readGrid({ ...sheet, id: String(at) }, corrections))
    .filter(({ columns, rowCount }) => columns.length > 1 && rowCount > 1);
  return {
    tables,
    documents: [
      { pages: [text], paged: false, notes: [...writer.notes].map((name) => note(name)) },
    ],
  };
}

class Writer {
  readonly sheets: Sheet[] = [];
  readonly notes = new Set<NoteName>();
  readonly #styles: Map<string | undefined, XmlNode>;
  readonly #count: ReturnType<typeof numberer>;

  constructor(styles?: XmlNode, numbering?: XmlNode) {
    this.#styles = new Map(all(styles, 'style').map((style) => [style.attributes.styleId, style]));
    this.#count = numberer(numbering);
  }

  blocks(parent: XmlNode, isInCell = false): string[] {
    return this.#readable(parent).flatMap((node) => {
      if (node.name === 'p') return this.#paragraph(node, isInCell) || [];
      return node.name === 'tbl' && !isInCell ? this.#table(node) : this.blocks(node, isInCell);
    });
  }

  #readable({ children }: XmlNode) {
    if (children.some(({ name }) => name === 'del' || name === 'moveFrom'))
      this.notes.add('tracked-changes');
    return children.filter((node) => !UNREAD.test(node.name) && !child(node, 'trPr', 'del'));
  }

  /** A node's own properties, then those of its style and of the styles that it is based on. */
  #inherited(node: XmlNode, properties: 'pPr' | 'rPr'): XmlNode[] {
    const chain = [node];
    let style = this.#styles.get(
      valueAt(node, properties, properties === 'pPr' ? 'pStyle' : 'rStyle'),
    );
    for (; style && !chain.includes(style); style = this.#styles.get(valueAt(style, 'basedOn')))
      chain.push(style);
    return chain;
  }

  #paragraph(node: XmlNode, isInCell: boolean): string {
    const chain = this.#inherited(node, 'pPr');
    const property = (...path: string[]) =>
      chain.map((one) => valueAt(one, 'pPr', ...path)).find(Boolean);
    const [list, level] = [
      property('numPr', 'numId'),
      Math.min(Number(property('numPr', 'ilvl')) || 0, 8),
    ];
    const text = this.#inline(node).replaceAll('~~~~', '').trim();
    const number =
      list && (text || !child(node, 'pPr', 'rPr', 'del')) ? this.#count(list, level) : '';
    const heading = (valueAt(chain[1], 'name') ?? property('pStyle'))?.match(
      /^heading ?([1-6])$/i,
    )?.[1];
    const start =
      isInCell || !text
        ? ''
        : heading
          ? `${'#'.repeat(Number(heading))} `
          : '  '.repeat(Math.max(level, 0));
    return text || isInCell ? start + [number, text].filter(Boolean).join(' ') : '';
  }

  #inline(parent: XmlNode): string {
    return this.#readable(parent)
      .map((node) => {
        const { name, text, attributes } = node;
        if (name === 't') return text;
        if (name === 'oMath') return writeEquation(node);
        if (name === 'p') return ` ${this.#inline(node)} `;
        if (/^(foot|end)noteReference$/.test(name)) return `[^${name[0]}${attributes.id}]`;
        return name === 'r' ? this.#run(node) : (CHARACTERS[name] ?? this.#inline(node));
      })
      .join('');
  }

  #run(node: XmlNode): string {
    const chain = this.#inherited(node, 'rPr');
    const property = (name: string) => chain.map((one) => child(one, 'rPr', name)).find(Boolean);
    const plain = this.#inline(node);
    // Without its mark, 10³ would read as 103.
    const script = /^[-−+]?\d+$/.test(plain)
      ? SCRIPTS[property('vertAlign')?.attributes.val ?? '']
      : undefined;
    const text = (script ?? '') + plain;
    const isStruck = ['strike', 'dstrike']
      .map(property)
      .some((one) => one && !/^(0|false|off)$/.test(one.attributes.val ?? ''));
    if (!isStruck || !text) return text;
    this.notes.add('struck-out');
    return `~~${text}~~`;
  }

  #table(table: XmlNode): string {
    const within = (parent: XmlNode, name: string): XmlNode[] =>
      this.#readable(parent).flatMap((node) => (node.name === name ? node : within(node, name)));
    const [rows, merges, above]: [Row[], Merge[], Map<number, Merge>] = [[], [], new Map()];
    const lines = within(table, 'tr').map((row, index) => {
      const [line, cells] = [index + 1, [] as Cell[]];
      let left = Number(valueAt(row, 'trPr', 'gridBefore')) || 0;
      for (const cell of within(row, 'tc')) {
        const right = left + (Number(valueAt(cell, 'tcPr', 'gridSpan')) || 1) - 1;
        checkCount('columns', right + 1);
        const merge = { top: line, bottom: line, left, right };
        const continues =
          child(cell, 'tcPr', 'vMerge') &&
          valueAt(cell, 'tcPr', 'vMerge') !== 'restart' &&
          above.get(left);
        if (continues) continues.bottom = line;
        else above.set(left, merges[merges.push(merge) - 1] as Merge);
        cells[left] = this.blocks(cell, true).join(' ').replace(/\s+/g, ' ').trim();
        left = right + 1;
      }
      addRow(
        rows,
        line,
        Array.from(cells, (cell) =>
          typeof cell === 'string' ? cell.replace(/~~.*?~~|\[\^\w+\]/g, '') : null,
        ),
      );
      return `| ${cells.join(' | ')} |`;
    });
    this.sheets.push({
      rows,
      merges: merges.filter(({ top, bottom, left, right }) => bottom > top || right > left),
    });
    return lines.join('\n');
  }
}
