import { Code } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import type { Drawing } from '@/lib/client/markdown/draw-diagram';
import { markdownMessages } from '@/lib/core/i18n/messages/markdown';
import { CodeBlock } from './code-block';
import { scroller } from './scroller';

/** Shrunk further, its text could not be read, so it scrolls instead. */
const SMALLEST_SCALE = 0.7;

/** A Mermaid diagram, or its source if that can't be drawn. */
export function Diagram({ lines }: { lines: string[] }) {
  const t = useMessages(markdownMessages);
  const source = lines.join('\n');
  const box = useRef<HTMLDivElement>(null);
  const [drawing, setDrawing] = useState<Drawing>();
  const [showsSource, setShowsSource] = useState(false);

  useEffect(() => {
    const gone = new AbortController();
    const draw = async () => {
      const drawn = await import('@/lib/client/markdown/draw-diagram')
        .then(({ drawDiagram }) => drawDiagram(source, box.current?.clientWidth || innerWidth))
        .catch(() => undefined);
      if (!gone.signal.aborted) setDrawing(drawn);
    };
    void draw();
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw, gone);
    return () => gone.abort();
  }, [source]);

  return (
    <div ref={box} className="grid grid-cols-1 gap-2">
      {drawing && (
        <div className="markdown-code">
          <div className="markdown-code-header">
            <span className="mr-auto">{t.diagram}</span>
            <IconButton
              label={t.showSource}
              aria-pressed={showsSource}
              onClick={() => setShowsSource(!showsSource)}
            >
              <Code />
            </IconButton>
            <CopyButton label={t.copyCode} getText={() => source} />
          </div>
          <div className="markdown-diagram" {...scroller(t.diagram)}>
            <img
              src={drawing.url}
              alt={source}
              width={drawing.width}
              height={drawing.height}
              style={{ minWidth: drawing.width * SMALLEST_SCALE }}
            />
          </div>
        </div>
      )}
      {(!drawing || showsSource) && <CodeBlock language="mermaid" lines={lines} open={false} />}
    </div>
  );
}
