import { useEffect, useRef, useState } from 'react';
import {
  type HighlightedLine,
  highlightBlock,
} from '@/lib/client/markdown/highlight/highlight-block';

const PLAIN = new Set(['', 'text', 'txt', 'plain', 'plaintext']);

/** Each line, highlighted as soon as it is whole and the worker has answered, and plain till then. */
export function useHighlight(language: string, lines: string[], open: boolean) {
  const [done, setDone] = useState<HighlightedLine[]>([]);
  const block = useRef<ReturnType<typeof highlightBlock>>(undefined);
  // The language's name may itself be half written until a line follows it.
  const name = open && lines.length < 2 ? '' : language;

  useEffect(() => {
    block.current = PLAIN.has(name) ? undefined : highlightBlock(name, setDone);
    return block.current?.dispose;
  }, [name]);

  useEffect(() => {
    if (name) block.current?.update(open ? lines.slice(0, -1) : lines);
  }, [name, lines, open]);

  return lines.map((line, index) => (done[index]?.text === line ? done[index] : line));
}
