import { type ReactElement, useRef } from 'react';
import { copyText } from '@/lib/client/browser/copy-text';

const BLOCK_LENGTH = 1200;

/** Prefers to cut at a line's end, where the cut can't be seen. */
function nextBlock(text: string, start: number): string {
  const block = text.slice(start, start + BLOCK_LENGTH);
  const gap = block.lastIndexOf('\n') + 1 || block.lastIndexOf(' ') + 1;
  return gap > 0 ? block.slice(0, gap) : block.replace(/[\ud800-\udbff]$/, '');
}

/** Text that only grows, in frozen blocks, so that React and the browser redo only its end. */
export function LongText({ text }: { text: string }) {
  const frozen = useRef({ blocks: [] as ReactElement[], length: 0 });
  if (text.length < frozen.current.length) frozen.current = { blocks: [], length: 0 };

  while (text.length - frozen.current.length > BLOCK_LENGTH) {
    const { blocks, length } = frozen.current;
    const block = copyText(nextBlock(text, length));
    const element = (
      <span key={length} className="skip-offscreen block">
        {block}
      </span>
    );
    frozen.current = { blocks: [...blocks, element], length: length + block.length };
  }
  return (
    <>
      {frozen.current.blocks}
      {text.slice(frozen.current.length)}
    </>
  );
}
