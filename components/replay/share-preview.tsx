import { ChevronRight } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { ReplyScope } from '@/components/markdown/reply-scope';
import { ReplyEnding } from '@/components/reply/reply-ending';
import { ReplyFacts } from '@/components/reply/reply-facts';
import { ReplyView } from '@/components/reply/reply-view';
import { LongText } from '@/components/tool-card/long-text';
import type { RecordedTurn, Recording } from '@/lib/client/replay/recording';
import { replayMessages } from '@/lib/core/i18n/messages/replay';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { callsOf } from '@/lib/core/reply/reply';

interface SharePreviewProps {
  recording: Recording;
  /** Changes when the text does. A card expects its text only to grow, so it is then drawn anew. */
  edition: string;
}

/** Each question that will be shared. Opening one shows its answer, arguments and results. */
export function SharePreview({ recording, edition }: SharePreviewProps) {
  const t = useMessages(replayMessages);
  return (
    <>
      <p className="text-muted text-xs leading-5">
        {t.includes(recording.title, recording.turns.length)}
      </p>
      <div className="max-h-72 divide-y overflow-y-auto rounded-xl border bg-canvas">
        {recording.turns.map((turn, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the turns never change their order.
          <SharedTurn key={index} {...turn} edition={edition} />
        ))}
      </div>
    </>
  );
}

function SharedTurn({ question, events, edition }: RecordedTurn & { edition: string }) {
  const t = useMessages(replayMessages);
  const reply = useMemo(() => foldEvents(events), [events]);
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex list-none gap-2 px-3 py-2 leading-6 -outline-offset-2 hover:bg-sunken">
        <ChevronRight className={`mt-1 size-4 shrink-0 text-muted ${open ? 'rotate-90' : ''}`} />
        <span
          className={`min-w-0 flex-1 ${open ? 'wrap-anywhere whitespace-pre-wrap' : 'truncate'}`}
        >
          {question}
        </span>
        <span className="shrink-0 text-muted text-xs leading-6">
          {t.calls(callsOf(reply).length)}
        </span>
      </summary>
      {open && (
        <div className="px-3 pb-3">
          <ReplyScope key={edition} reply={reply}>
            <ReplyView reply={reply} />
          </ReplyScope>
          <ReplyEnding reply={reply} />
          {callsOf(reply).map(
            ({ id, corrected, written }) =>
              corrected && (
                <p key={id} className="wrap-anywhere mt-3 text-muted text-xs leading-5">
                  {t.firstWritten} <span className="font-mono text-soft">{written}</span>
                </p>
              ),
          )}
          <div className="-ml-2 mt-3">
            <ReplyFacts reply={reply} />
          </div>
          <ExactData events={events} />
        </div>
      )}
    </details>
  );
}

/** A tool's view may draw only part of its result, and Markdown hides a link's address. */
function ExactData({ events }: Pick<RecordedTurn, 'events'>) {
  const t = useMessages(replayMessages);
  const [open, setOpen] = useState(false);
  return (
    <details
      className="mt-2 text-xs leading-5"
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary className="w-fit text-muted hover:text-ink">{t.exactData}</summary>
      {open && (
        <pre className="wrap-anywhere mt-2 whitespace-pre-wrap rounded-lg bg-sunken p-3 font-mono">
          <LongText text={events.map((event) => JSON.stringify(event)).join('\n')} />
        </pre>
      )}
    </details>
  );
}
