import { Square } from 'lucide-react';
import { memo } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { useDeployment, useReply } from '@/components/use-chat';
import { modelOf, stopColumn } from '@/lib/client/compare/compare-answers';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { localize } from '@/lib/core/i18n/locale';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { compareMessages } from '@/lib/core/i18n/messages/compare';
import type { ReplyStatus } from '@/lib/core/reply/reply';

const DOTS: Partial<Record<ReplyStatus, string>> = {
  streaming: 'animate-pulse bg-signal',
  waiting: 'bg-waiting',
  done: 'bg-running',
  failed: 'bg-bad',
};

export function useModelName(live: LiveReply): string {
  const locale = useLocale();
  const { demoBadge } = useMessages(chatMessages);
  const { models } = useDeployment();
  const id = useReply(live, () => modelOf(live)) ?? '–';
  const demo = useReply(live, (reply) => reply.demo);
  return demo ? demoBadge : localize(models.find((one) => one.id === id)?.label ?? id, locale);
}

export function Status({ status }: { status: ReplyStatus }) {
  const t = useMessages(compareMessages);
  return (
    <span className="ml-auto flex shrink-0 items-center gap-1.5 text-muted text-xs last:pr-2">
      <span className={`size-1.5 rounded-full ${DOTS[status] ?? 'bg-line-strong'}`} />
      {t.statuses[status]}
    </span>
  );
}

interface ColumnHeaderProps {
  live: LiveReply;
  status: ReplyStatus;
  isCurrent: boolean;
}

export const ColumnHeader = memo(function ColumnHeader(props: ColumnHeaderProps) {
  const { live, status, isCurrent } = props;
  const t = useMessages(compareMessages);
  const name = useModelName(live);
  return (
    <header className="sticky top-0 z-4 flex h-12 min-w-0 items-center gap-2 border-b bg-surface pr-2 pl-4">
      <h2 title={modelOf(live)} className="truncate font-semibold text-sm">
        {name}
      </h2>
      {isCurrent && <Badge tone="accent">{t.current}</Badge>}
      <Status status={status} />
      {status === 'streaming' && (
        <IconButton label={t.stop(name)} onClick={() => stopColumn(live)}>
          <Square className="scale-60 fill-current" />
        </IconButton>
      )}
    </header>
  );
});
