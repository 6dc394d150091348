import { useMessages } from '@/components/locale';
import { formatDuration } from '@/lib/core/i18n/format';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { type CallPart, phasesOf } from '@/lib/core/reply/reply';

const COLOURS = { writing: 'bg-accent', waiting: 'bg-waiting', running: 'bg-running' };

/** Where the time went. */
export function CallTiming({ times }: { times: CallPart['times'] }) {
  const t = useMessages(cardMessages);
  const phases = phasesOf(times).map(({ phase, from, to }) => ({ name: phase, ms: to - from }));
  return (
    <div className="card-timing">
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
