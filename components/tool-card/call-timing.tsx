import { useMessages } from '@/components/locale';
import { formatDuration } from '@/lib/i18n/format';
import { cardMessages } from '@/lib/i18n/messages/card';
import type { CallPart } from '@/lib/stream/reply';

const COLOURS = { writing: 'bg-accent', waiting: 'bg-warn', running: 'bg-good' };

function phasesOf({ start, written, asked, ran, ended }: CallPart['times']) {
  const phases = [
    { name: 'writing', from: start, to: written },
    { name: 'waiting', from: asked, to: ran ?? ended },
    { name: 'running', from: ran, to: ended },
  ] as const;
  return phases.flatMap(({ name, from, to }) =>
    from === undefined || to === undefined ? [] : { name, ms: to - from },
  );
}

/** Where the time went. */
export function CallTiming({ times }: { times: CallPart['times'] }) {
  const t = useMessages(cardMessages);
  const phases = phasesOf(times);
  return (
    <div className="flex h-9 items-center gap-4 overflow-hidden whitespace-nowrap border-t bg-sunken/60 px-4 text-muted text-xs tabular-nums contain-strict">
      {phases.map(({ name, ms }) => (
        <span key={name} className="flex items-center gap-1.5">
          <span className={`size-1.5 rounded-full ${COLOURS[name]}`} />
          {t.phases[name]}
          <span className="text-soft">{formatDuration(ms)}</span>
        </span>
      ))}
      {phases.length > 1 && (
        <span className="ml-auto @md:flex hidden h-1 w-24 gap-0.5">
          {phases.map(({ name, ms }) => (
            <span
              key={name}
              className={`min-w-1 rounded-full ${COLOURS[name]}`}
              style={{ flexGrow: ms + 1 }}
            />
          ))}
        </span>
      )}
    </div>
  );
}
