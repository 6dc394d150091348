import { memo } from 'react';
import { useMessages } from '@/components/locale';
import { useNow } from '@/components/ui/use-now';
import { useReplies } from '@/components/use-chat';
import { MEASURES, type Measure, standingOf } from '@/lib/client/compare/standings';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { formatCost, formatCount, formatDuration } from '@/lib/core/i18n/format';
import { compareMessages } from '@/lib/core/i18n/messages/compare';
import type { Reply } from '@/lib/core/reply/reply';

const TICK_MS = 100;

const FORMATS: Record<Measure, (value: number) => string> = {
  time: formatDuration,
  tokens: formatCount,
  cost: formatCost,
};

/** Ticks by the clock, so that a silent model's time goes up too. */
function withClock(live: LiveReply): Reply {
  const reply = live.getReply();
  if (reply.status !== 'streaming') return reply;
  return { ...reply, durationMs: reply.durationMs + live.now() - reply.at };
}

/** Time, tokens and cost, each against the other columns'. It follows the clock, not the tokens. */
export const Scores = memo(function Scores({ live, all }: { live: LiveReply; all: LiveReply[] }) {
  const t = useMessages(compareMessages);
  const statuses = useReplies(all, (replies) => replies.map(({ status }) => status).join());
  useNow((now) => (statuses.includes('streaming') ? now + TICK_MS : undefined));
  const replies = all.map(withClock);
  const reply = replies[all.indexOf(live)] as Reply;

  return (
    <dl className="grid grid-cols-3 gap-3 px-1 tabular-nums">
      {MEASURES.map((measure) => {
        const { value, share, isLowest } = standingOf(reply, replies, measure);
        const missing = reply.usage || reply.status === 'done' ? t.unknown : '–';
        return (
          <div key={measure} data-measure={measure} data-lowest={isLowest || undefined}>
            <dt
              className={`truncate text-xs leading-5 ${isLowest ? 'font-medium text-good' : 'text-muted'}`}
            >
              {(isLowest ? t.lowest : t.measures)[measure]}
            </dt>
            <dd
              className={`whitespace-nowrap text-[0.9375rem] leading-6 ${value === undefined ? 'text-muted' : 'font-semibold'}`}
            >
              {value === undefined ? missing : FORMATS[measure](value)}
              <span className="mt-1 block h-1 overflow-hidden rounded-full bg-fill">
                <span
                  style={{ width: `${share * 100}%` }}
                  className={`block h-full rounded-full transition-[width] ${isLowest ? 'bg-running' : 'bg-muted/45'}`}
                />
              </span>
            </dd>
          </div>
        );
      })}
    </dl>
  );
});
