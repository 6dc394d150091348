import { memo, use, useEffect, useMemo, useRef } from 'react';
import {
  type MarkdownDocument,
  parseDocument,
  parseFinished,
} from '@/lib/client/markdown/parse-document';
import { closeBlocks, withoutUndecidedLine } from '@/lib/client/markdown/unfinished';
import { blockGroup } from './blocks';
import { copySelection } from './copy-selection';
import { Groups } from './groups';
import { LinksContext } from './inline';
import { KeepSelection } from './keep-selection';
import { CutTextContext } from './reply-scope';

export interface MarkdownProps {
  text: string;
  /** More text may follow. */
  streaming: boolean;
}

export const Markdown = memo(function Markdown({ text, streaming }: MarkdownProps) {
  // Only a cache: any earlier document gives the same result, so a discarded render does no harm.
  const previous = useRef<MarkdownDocument>(undefined);
  const isCut = use(CutTextContext) === text;
  const { blocks, links } = useMemo(() => {
    const source = streaming || isCut ? withoutUndecidedLine(text) : text;
    const parsed = (streaming ? parseDocument : parseFinished)(source, previous.current);
    previous.current = parsed;
    return isCut ? { ...parsed, blocks: closeBlocks(parsed.blocks) } : parsed;
  }, [text, streaming, isCut]);

  // The same listener is added only once, however many answers there are.
  useEffect(() => document.addEventListener('copy', copySelection), []);

  return (
    <div className="markdown">
      <LinksContext value={links}>
        <KeepSelection>
          <Groups items={blocks} size={12} open={streaming} render={blockGroup} />
        </KeepSelection>
      </LinksContext>
    </div>
  );
});
