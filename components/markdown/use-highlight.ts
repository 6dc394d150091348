import { useEffect, useEffectEvent, useReducer, useRef } from 'react';
import {
  type HighlightedLine,
  highlightBlock,
} from '@/lib/client/markdown/highlight/highlight-block';

const PLAIN = new Set(['', 'text', 'txt', 'plain', 'plaintext']);
/** While a block grows, its colours are drawn with the next text, and cost no frame of their own. */
const WAIT_FOR_TEXT_MS = 80;

/** Each line, highlighted as soon as it is whole and the worker has answered, and plain till then. */
export function useHighlight(language: string, lines: string[], open: boolean) {
  const done = useRef<HighlightedLine[]>([]);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const block = useRef<ReturnType<typeof highlightBlock>>(undefined);
  // The language's name may itself be half written until a line follows it.
  const name = open && lines.length < 2 ? '' : language;

  const onColours = useEffectEvent((coloured: HighlightedLine[]) => {
    done.current = coloured;
    clearTimeout(timer.current);
    if (open) timer.current = setTimeout(redraw, WAIT_FOR_TEXT_MS);
    else redraw();
  });

  useEffect(() => {
    block.current = PLAIN.has(name)
      ? undefined
      : highlightBlock(name, (coloured) => onColours(coloured));
    return block.current?.dispose;
  }, [name]);

  useEffect(() => {
    if (name) block.current?.update(open ? lines.slice(0, -1) : lines);
  }, [name, lines, open]);

  const coloured = done.current;
  return lines.map((line, index) => (coloured[index]?.text === line ? coloured[index] : line));
}
