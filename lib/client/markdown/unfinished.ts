import type { Block, TableBlock } from './block';
import { lexBlocks } from './lex-blocks';
import { replaceMath } from './math/find-math';

/** A line of nothing but marks could still become a rule, an item, a fence or an underline. */
const UNDECIDED_LINE = /^[-+*_=#>`~|:$\\ \t]*(?:\d{1,9}(?:[.)] *)?|\[[ x]?\]? ?)?$/;
const UNDECIDED_ENVIRONMENT = /^ *\\(?:b|be|beg|begi|begin(?:\{[a-z*]*)?)$/i;
const UNFINISHED_MATH = /(?:\\[([]|\$\$|\$(?=[a-z]?[\\^_=(])|\$[a-z]?$)[^$]{0,300}$/i;
const TABLE_START = /(?:^|\n)(\|.*)(?:\n[-:| ]*)?$/;

/** Holds back the last line of a stream for as long as it is only marks. */
export function withoutUndecidedLine(text: string): string {
  const lineStart = text.lastIndexOf('\n') + 1;
  const line = text.slice(lineStart);
  const isUndecided =
    line.length < 400 &&
    (UNDECIDED_LINE.test(line) || UNDECIDED_ENVIRONMENT.test(line)) &&
    !/^\d+$/.test(text);
  return isUndecided ? text.slice(0, lineStart) : text;
}

const blank = (raw: string) => 'x'.repeat(raw.length);

/** `text` with its escapes, code and math blanked, so that marks in them count for nothing. */
function mask(text: string): string {
  const withoutCode = text.replace(/\\`|(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/gs, blank);
  return replaceMath(withoutCode, blank).replace(/\\[^([]/g, blank);
}

function closers(masked: string): string {
  const open: string[] = [];
  for (const { 0: run, index } of masked.matchAll(/\*{1,3}|~~|(?<!\w)_{1,2}|_{1,2}(?!\w)/g)) {
    const before = masked[index - 1] ?? ' ';
    const after = masked[index + run.length] ?? ' ';
    let rest = run;
    while (/\S/.test(before) && open.length > 0 && rest.startsWith(open.at(-1) ?? '')) {
      rest = rest.slice(open.pop()?.length);
    }
    if (rest === run && /\S/.test(before) && open.at(-1)?.startsWith(run)) {
      open.push(open.pop()?.slice(run.length) ?? '');
    } else if (rest && /\S/.test(after) && !(rest === '*' && /\w/.test(before))) {
      open.push(rest);
    }
  }
  return open.reverse().join('');
}

/**
 * Makes the end of growing inline markdown look as it will once its spans have closed. `remend`
 * shows a bare opening mark and half a formula, and drops the bracket of `list[0`.
 */
export function closeInline(text: string): string {
  let result = text;
  const code = /`+/.exec(mask(result));
  if (code) {
    const content = result.slice(code.index + code[0].length).replace(/`+$/, '');
    result = result.slice(0, code.index) + (content && code[0] + content + code[0]);
  }
  const cutAt = (rule: RegExp) => {
    const index = mask(result).search(rule);
    if (index >= 0) result = result.slice(0, index);
  };
  cutAt(UNFINISHED_MATH);
  cutAt(/<su[bp]>[^<>\n]{0,40}(?:<[/subp]*)?$|<(?:s|su|su[bp]|\/?de?t?a?i?l?s?)$/);

  cutAt(/\[\^[^\s\]]{0,40}$|<\/(?:t|th|thi|thin|think)?$/);

  const link = /!?\[([^[\]\n]*)(?:\](?:\([^)\n]*)?)?$/.exec(mask(result));
  if (link && !link[0].startsWith('[^') && !/\w/.test(result[link.index - 1] ?? '')) {
    const label = link.index + link[0].indexOf('[') + 1;
    result = result.slice(0, link.index) + result.slice(label, label + (link[1]?.length ?? 0));
  }
  cutAt(/(?:[*_~\\$\s]{1,8}|<(?:br? ?\/?)?|&#?\w{0,6}(?<!\w&\w*))$/);
  return result + closers(mask(result));
}

/** A growing paragraph that ends in a row of cells, as the table that it is about to become. */
export function anticipateTable(text: string): { before: string; table: TableBlock } | undefined {
  const match = TABLE_START.exec(text);
  if (!match?.[1]) return undefined;
  const header = match[1].replace(/\|\s*$/, '');
  const delimiter = '|-'.repeat(header.split(/(?<!\\)\|/).length - 1);
  const table = lexBlocks(`${header}|\n${delimiter}|`)[0]?.block;
  return table?.type === 'table' ? { before: text.slice(0, match.index), table } : undefined;
}

/** The blocks of a text that was cut short, ending as they looked while it was being written. */
export function closeBlocks(blocks: Block[]): Block[] {
  const last = blocks.at(-1);
  return last ? [...blocks.slice(0, -1), ...closeBlock(last)] : blocks;
}

const changeAt = <T>(items: T[], at: number, change: (item: T) => T) =>
  items.map((item, index) => (index === at ? change(item) : item));
const changeLast = <T>(items: T[], change: (item: T) => T) =>
  changeAt(items, items.length - 1, change);
const closeRow = (cells: string[]) => changeAt(cells, cells.findLastIndex(Boolean), closeInline);

function closeBlock(block: Block): Block[] {
  switch (block.type) {
    case 'paragraph': {
      const upcoming = block.parts.length === 1 && anticipateTable(block.parts.join(''));
      if (!upcoming) return [{ ...block, parts: changeLast(block.parts, closeInline) }];
      const table = { ...upcoming.table, header: closeRow(upcoming.table.header) };
      return [{ ...block, parts: [upcoming.before] }, table];
    }
    case 'heading':
      return [{ ...block, text: closeInline(block.text) }];
    case 'quote':
      return [{ ...block, blocks: closeBlocks(block.blocks) }];
    case 'list':
      return [
        {
          ...block,
          parts: changeLast(block.parts, (item) => ({ ...item, blocks: closeBlocks(item.blocks) })),
        },
      ];
    case 'table':
      return [{ ...block, parts: changeLast(block.parts, closeRow) }];
    default:
      return [block];
  }
}
