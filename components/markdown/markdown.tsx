import { memo, useMemo, useRef } from 'react';
import {
  type MarkdownDocument,
  parseDocument,
  parseFinished,
} from '@/lib/client/markdown/parse-document';
import { withoutUndecidedLine } from '@/lib/client/markdown/unfinished';
import { blockGroup } from './blocks';
import { Groups } from './groups';
import { LinksContext } from './inline';
import { KeepSelection } from './keep-selection';

export interface MarkdownProps {
  text: string;
  /** More text may follow. */
  streaming: boolean;
}

export const Markdown = memo(function Markdown({ text, streaming }: MarkdownProps) {
  // Only a cache: any earlier document gives the same result, so a discarded render does no harm.
  const previous = useRef<MarkdownDocument>(undefined);
  const { blocks, links } = useMemo(() => {
    previous.current = streaming
      ? parseDocument(withoutUndecidedLine(text), previous.current)
      : parseFinished(text, previous.current);
    return previous.current;
  }, [text, streaming]);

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
