import { ArrowRight, ChevronLeft, ChevronRight } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import type { Rehearsal } from '@/lib/client/presenter/rehearsal';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';
import { RehearsalMark } from './rehearsal-mark';

interface PromptBarProps {
  prompts: string[];
  /** The prompt that is asked next. Past the last one, the list is finished. */
  index: number;
  rehearsal?: Rehearsal;
  busy: boolean;
  onMove(index: number): void;
  onAsk(): void;
}

export function PromptBar({ prompts, index, rehearsal, busy, onMove, onAsk }: PromptBarProps) {
  const t = useMessages(presenterMessages);
  const prompt = prompts[index];
  return (
    <div className="flex items-center gap-1 rounded-2xl border border-line-strong bg-surface p-1.5 shadow-card">
      <IconButton label={t.previous} disabled={index === 0} onClick={() => onMove(index - 1)}>
        <ChevronLeft />
      </IconButton>
      <span className="text-muted text-xs tabular-nums max-sm:hidden">
        {Math.min(index + 1, prompts.length)} / {prompts.length}
      </span>
      <IconButton
        label={t.skip}
        disabled={index >= prompts.length - 1}
        onClick={() => onMove(index + 1)}
      >
        <ChevronRight />
      </IconButton>
      <p
        data-next-prompt
        aria-live="polite"
        className={`min-w-0 flex-1 truncate px-1 text-sm ${prompt ? '' : 'text-muted'}`}
      >
        {prompt ?? t.finished}
      </p>
      <RehearsalMark rehearsal={rehearsal} brief />
      <IconButton label={t.ask} variant="primary" disabled={busy || !prompt} onClick={onAsk}>
        <ArrowRight />
      </IconButton>
    </div>
  );
}
