import type { LexedBlock } from './lex-blocks';

/** Lexing `prefix` and then the source from `at` gives the block's last `partsLeft` parts. */
export interface ResumePoint {
  prefix: string;
  at: number;
  partsLeft: number;
}

const LOOKAHEAD = 1000;

/** Whether enough follows `at` to be sure of what starts there: a table needs two lines. */
function isSettled(source: string, at: number): boolean {
  return source.length - at > LOOKAHEAD || /\n.*\n/.test(source.slice(at));
}

/** Whether the source can be cut between two blocks, whatever text is still to come. */
export function isBoundary(source: string, { token }: LexedBlock, next: LexedBlock): boolean {
  // What follows a definition is lexed differently on its own.
  if (token.type === 'def' && next.token.type !== 'def') return false;
  // A heading's underline may be the start of a list item.
  const underline = next.token.type === 'heading' ? next.token.raw.trimEnd().lastIndexOf('\n') : 0;
  return isSettled(source, next.start + Math.max(0, underline));
}

/** For a block of one part a line, under `headLines` lines that open it. */
function afterLines(source: string, start: number, headLines: number, parts: number) {
  const partsLeft = 3;
  if (parts <= partsLeft) return undefined;
  const skip = (from: number, lines: number) => {
    let at = from;
    for (let line = 0; line < lines; line++) at = source.indexOf('\n', at) + 1;
    return at;
  };
  const body = skip(start, headLines);
  return { prefix: source.slice(start, body), at: skip(body, parts - partsLeft), partsLeft };
}

/** A late point inside a growing block from which lexing can go on, if it has one. */
export function findResumePoint(source: string, lexed: LexedBlock): ResumePoint | undefined {
  const { block, token, start } = lexed;

  if (block?.type === 'table') return afterLines(source, start, 2, block.parts.length);

  if (block?.type === 'code' && token.type === 'code' && token.codeBlockStyle !== 'indented') {
    // What follows a fence within it can't be read without that fence.
    if (/^ {0,3}```/m.test(token.text)) return undefined;
    return afterLines(source, start, 1, block.parts.length);
  }

  if (token.type === 'list') {
    let point: ResumePoint | undefined;
    let at = start;
    for (const [index, item] of token.items.entries()) {
      if (!source.startsWith(item.raw, at) || !isSettled(source, at)) break;
      if (index > 0) point = { prefix: '', at, partsLeft: token.items.length - index };
      at += item.raw.length;
    }
    return point;
  }

  if (block?.type === 'paragraph' && block.parts.length > 2) {
    const rest = block.parts.slice(-2).join('');
    const at = start + token.raw.trimEnd().length - rest.length;
    // A line with a bar may yet turn out to be a table's header, so it is kept whole.
    const lineSoFar = source.slice(source.lastIndexOf('\n', at - 1) + 1, at);
    if (source.startsWith(rest, at) && !lineSoFar.includes('|')) {
      return { prefix: '', at, partsLeft: 2 };
    }
  }
  return undefined;
}
