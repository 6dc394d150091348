import { ChevronRight, EyeOff, History, TriangleAlert, Unplug, UserPen } from 'lucide-react';
import { memo, type Ref, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { Markdown } from '@/components/markdown/markdown';
import { DrawBoundary } from '@/components/tool-card/draw-boundary';
import { LongText } from '@/components/tool-card/long-text';
import type { Sequel } from '@/components/tool-card/use-folding';
import { Badge } from '@/components/ui/badge';
import { QuietNote } from '@/components/ui/quiet-note';
import { localize } from '@/lib/core/i18n/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import type { Part, Reply } from '@/lib/core/reply/reply';
import { useToolCard } from './use-tool-card';

/** A reply's reasoning, cards and text. It only draws, so a replay can use it as it is. */
export function ReplyView({ reply, ref }: { reply: Reply; ref?: Ref<HTMLDivElement> }) {
  const { parts, status, shortened, sourcesDown = [] } = reply;
  const notes = useMessages(cardMessages);
  const locale = useLocale();
  const t = useMessages(chatMessages);
  const streaming = status === 'streaming';
  const awaitsModel =
    streaming &&
    !reply.isOwn &&
    (parts.at(-1)?.kind ?? 'call') === 'call' &&
    !parts.some((part) => part.kind === 'call' && /writing|running/.test(part.state));

  const lastText = parts.findLastIndex((part) => part.kind === 'text' && /\S/.test(part.text));
  const lastCall = parts.findLast((part) => part.kind === 'call');
  const ToolCard = useToolCard(streaming || lastCall !== undefined);
  const lastSuccess = parts.findLast((part) => part.kind === 'call' && part.state === 'done');
  const lastAsked = parts.findLast(
    (part) => part.kind === 'call' && part.times.asked !== undefined,
  );
  const sequelOf = ({ step }: Part, index: number): Sequel => ({
    // A request for approval ends the model's work as an answer does.
    answered: index < lastText || step < (lastAsked?.step ?? 0),
    ended: !streaming,
    wentOn: step < (lastCall?.step ?? 0),
    recovered: step < (lastSuccess?.step ?? 0),
  });

  return (
    <div ref={ref} aria-busy={streaming} className="reply-parts">
      {reply.isOwn && (
        <p className="text-right">
          <Badge tone="accent">
            <UserPen />
            {t.ownStep}
          </Badge>
        </p>
      )}
      {reply.recorded && (
        <p>
          <Badge tone="accent" className="max-w-full">
            <History className="shrink-0" />
            {reply.recorded.after ? t.recordedOnly : t.recorded}
          </Badge>
        </p>
      )}
      {reply.recorded?.after && (
        <QuietNote Icon={TriangleAlert} warns>
          {t.ranLive(reply.recorded.after.map((title) => localize(title, locale)))}
        </QuietNote>
      )}
      {sourcesDown.length > 0 && (
        <QuietNote Icon={Unplug}>{notes.sourcesDown(sourcesDown)}</QuietNote>
      )}
      {parts.map((part, index) => (
        <PartView
          key={part.kind === 'call' ? part.id : `${part.step}.${index}`}
          part={part}
          growing={streaming && index === parts.length - 1}
          {...(part.kind === 'call' && { ToolCard, ...sequelOf(part, index) })}
        />
      ))}
      {shortened && <QuietNote Icon={EyeOff}>{notes.shortened}</QuietNote>}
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

const PartView = memo(function PartView({
  part,
  growing,
  ToolCard,
  ...sequel
}: { part: Part; growing: boolean; ToolCard?: ReturnType<typeof useToolCard> } & Sequel) {
  return (
    <DrawBoundary data={part.kind === 'call' ? part.written : part.text}>
      {part.kind === 'call' && ToolCard && <ToolCard call={part} {...sequel} />}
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
