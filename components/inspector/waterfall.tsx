import { useMessages } from '@/components/locale';
import type { Span, Step } from '@/lib/client/inspector/read-steps';
import { formatDuration } from '@/lib/core/i18n/format';
import { inspectorMessages } from '@/lib/core/i18n/messages/inspector';

const COLOURS: Record<Span['phase'], string> = {
  model: 'bg-line-strong',
  stalled: 'bg-warn',
  reasoning: 'bg-muted',
  writing: 'bg-accent',
  waiting: 'bg-waiting',
  running: 'bg-running',
  answering: 'bg-accent/55',
};

/** Every span of the turn on one scale. */
export function Waterfall({ steps }: { steps: Step[] }) {
  const t = useMessages(inspectorMessages);
  const spans = steps.flatMap((step) => step.spans);
  const start = spans[0]?.from ?? 0;
  const length = spans.reduce((most, { to }) => Math.max(most, to - start), 1);
  const percent = (ms: number) => `${(100 * ms) / length}%`;

  return (
    <ol className="grid gap-2 text-xs">
      {spans.map(({ phase, tool, from, to }, index) => (
        <li
          // biome-ignore lint/suspicious/noArrayIndexKey: a row holds no state.
          key={index}
          data-phase={phase}
          className="grid grid-cols-[8.5rem_1fr_3.5rem] items-center gap-2"
        >
          <span className="min-w-0 leading-4 *:block *:truncate">
            <span>{t.phases[phase]}</span>
            {tool && <span className="font-mono text-[0.6875rem] text-muted">{tool}</span>}
          </span>
          <span className="flex h-2 rounded-full bg-sunken">
            <span style={{ width: percent(from - start) }} />
            <span
              className={`min-w-1 shrink-0 rounded-full ${COLOURS[phase]}`}
              style={{ width: percent(to - from) }}
            />
          </span>
          <span className="text-right text-soft tabular-nums leading-4">
            {formatDuration(to - from)}
          </span>
        </li>
      ))}
    </ol>
  );
}
