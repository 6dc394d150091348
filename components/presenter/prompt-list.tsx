import { useHeadline } from '@/components/composer/use-starters';
import { useMessages } from '@/components/locale';
import type { Rehearsals } from '@/lib/client/presenter/rehearsal';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';
import { RehearsalMark } from './rehearsal-mark';

interface PromptListProps {
  prompts: string[];
  index: number;
  rehearsals: Rehearsals;
  onAsk(index: number): void;
}

/** The opening screen: what is going to be asked, and which of it has a recording to fall back on. */
export function PromptList({ prompts, index, rehearsals, onAsk }: PromptListProps) {
  const t = useMessages(presenterMessages);
  const headline = useHeadline();
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="reading-column my-auto py-4">
        <h1 className="text-balance font-semibold text-2xl tracking-tight sm:text-4xl">
          {headline}
        </h1>
        <ol className="mt-6 grid gap-1">
          {prompts.map((prompt, position) => (
            <li key={prompt}>
              <button
                type="button"
                aria-current={position === index ? 'step' : undefined}
                onClick={() => onAsk(position)}
                className="flex w-full items-baseline gap-3 rounded-xl px-3 py-2 text-left text-soft leading-6 hover:bg-fill aria-[current]:bg-accent-wash aria-[current]:text-ink"
              >
                <span className="w-4 shrink-0 text-accent text-sm tabular-nums">
                  {position + 1}
                </span>
                <span className="wrap-anywhere flex-1">{prompt}</span>
                <RehearsalMark rehearsal={rehearsals.get(prompt)} />
              </button>
            </li>
          ))}
        </ol>
        <p className="mt-5 px-3 text-muted text-xs leading-5 pointer-coarse:hidden">{t.keys}</p>
      </div>
    </div>
  );
}
