import { memo, type RefObject, useCallback, useEffect, useRef, useState } from 'react';
import { useMessages } from '@/components/locale';
import { CopyButton } from '@/components/ui/copy-button';
import { codeHeight } from '@/lib/client/markdown/estimate-lines';
import type { HighlightedLine } from '@/lib/client/markdown/highlight/highlight-block';
import { markdownMessages } from '@/lib/core/i18n/messages/markdown';
import { Groups, inOrder, skippable } from './groups';
import { scroller } from './scroller';
import { useHighlight } from './use-highlight';

const Line = memo(function Line({ line }: { line: HighlightedLine | string }) {
  if (typeof line === 'string') return `${line}\n`;
  const tokens = inOrder(line.tokens, false, ([text, kind], _, key) =>
    kind ? (
      <span key={key} className={`code-${kind}`}>
        {text}
      </span>
    ) : (
      text
    ),
  );
  return [...tokens, '\n'];
});

const drawLines = (lines: (HighlightedLine | string)[], open: boolean) => (
  <span className="markdown-lines" {...skippable(lines.length, open)}>
    {inOrder(lines, false, (line, _, key) => (
      <Line key={key} line={line} />
    ))}
  </span>
);

const Header = memo(function Header(props: { language: string; getText(): string }) {
  const t = useMessages(markdownMessages);
  return (
    <div className="markdown-code-header">
      <span>{props.language || t.code}</span>
      <CopyButton label={t.copyCode} getText={props.getText} />
    </div>
  );
});

interface CodeBlockProps {
  language: string;
  lines: string[];
  open: boolean;
}

export function CodeBlock({ language, lines, open }: CodeBlockProps) {
  const t = useMessages(markdownMessages);
  const box = useRef<HTMLDivElement>(null);
  const code = useRef<HTMLElement>(null);
  // A long history opens without highlighting the code that nobody scrolls to.
  const highlighted = useHighlight(useSeen(box, open) ? language : '', lines, open);
  const getText = useCallback(() => code.current?.textContent.slice(0, -1) ?? '', []);

  return (
    <div ref={box} className="markdown-code" {...skippable(codeHeight(lines.length), open)}>
      <Header language={language} getText={getText} />
      <pre {...scroller(t.code)}>
        <code ref={code}>
          <Groups items={highlighted} size={24} open={open} render={drawLines} />
        </code>
      </pre>
    </div>
  );
}

/** Whether the element has come near the screen yet, or is known to be there `already`. */
function useSeen(ref: RefObject<Element | null>, already: boolean): boolean {
  const [seen, setSeen] = useState(already);

  useEffect(() => {
    if (seen || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => setSeen(entries.some(({ isIntersecting }) => isIntersecting)),
      { scrollMargin: '100%' },
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref, seen]);

  return seen;
}
