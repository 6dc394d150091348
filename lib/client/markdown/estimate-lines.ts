import type { Block } from './block';

const CHARACTERS_PER_LINE = 70;

/** In lines of text. */
export const codeHeight = (codeLines: number) => codeLines * 0.82 + 1.5;

function linesOf(block: Block): number {
  switch (block.type) {
    case 'paragraph':
      return Math.ceil(
        block.parts.reduce((sum, part) => sum + part.length, 0) / CHARACTERS_PER_LINE,
      );
    case 'list':
      return block.parts.reduce((sum, item) => sum + estimateLines(item.blocks) - 0.3, 0);
    case 'quote':
      return estimateLines(block.blocks);
    case 'table':
      return (block.parts.length + 1) * 1.5;
    case 'code':
      return codeHeight(block.parts.length);
    default:
      return 1.5;
  }
}

/** A guess at height, which sizes the scrollbar until the blocks have been on screen. */
export function estimateLines(blocks: Block[]): number {
  return blocks.reduce((sum, block) => sum + linesOf(block) + 0.5, 0);
}
