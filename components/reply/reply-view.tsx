import { ChevronRight } from 'lucide-react';
import { memo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Markdown } from '@/components/markdown/markdown';
import { DrawBoundary } from '@/components/tool-card/draw-boundary';
import { LongText } from '@/components/tool-card/long-text';
import { ToolCard } from '@/components/tool-card/tool-card';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import type { Part, Reply } from '@/lib/core/reply/reply';

/** A reply's reasoning, cards and text. It only draws, so a replay can use it as it is. */
export function ReplyView({ reply: { parts, status } }: { reply: Reply }) {
  const t = useMessages(chatMessages);
  const streaming = status === 'streaming';
  const awaitsModel =
    streaming &&
    (parts.at(-1)?.kind ?? 'call') === 'call' &&
    !parts.some((part) => part.kind === 'call' && /writing|running/.test(part.state));

  return (
    <div aria-busy={streaming} className="space-y-4">
      {parts.map((part, index) => (
        <PartView
          key={part.kind === 'call' ? part.id : `${part.step}.${index}`}
          part={part}
          growing={streaming && index === parts.length - 1}
        />
      ))}
      {awaitsModel && (
        <div role="img" aria-label={t.thinking} className="waiting-dots">
          <span />
          <span />
          <span />
        </div>
      )}
    </div>
  );
}

const PartView = memo(function PartView({ part, growing }: { part: Part; growing: boolean }) {
  return (
    <DrawBoundary data={part.kind === 'call' ? part.written : part.text}>
      {part.kind === 'call' && <ToolCard call={part} />}
      {part.kind === 'text' && <Markdown text={part.text} streaming={growing} />}
      {part.kind === 'reasoning' && <Reasoning text={part.text} growing={growing} />}
    </DrawBoundary>
  );
});

/** Open while it is being written, then folded, unless the reader has chosen. */
function Reasoning({ text, growing }: { text: string; growing: boolean }) {
  const t = useMessages(chatMessages);
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? growing;
  return (
    <details
      open={open}
      onToggle={({ currentTarget }) => currentTarget.open !== open && setChosen(currentTarget.open)}
      className="group text-muted text-sm"
    >
      <summary className="flex w-fit list-none items-center gap-1 rounded-md py-0.5 hover:text-ink pointer-coarse:min-h-11">
        <ChevronRight className="size-4 transition-transform group-open:rotate-90" />
        {t.reasoning}
      </summary>
      <p className="wrap-anywhere mt-2 ml-2 whitespace-pre-wrap border-l pl-4 leading-6">
        <LongText text={text.trimStart()} />
      </p>
    </details>
  );
}
