import { History, Paperclip, Pin } from 'lucide-react';
import { useMessages } from '@/components/locale';
import type { Rehearsal } from '@/lib/client/presenter/rehearsal';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';

/** Says that a prompt has a recording to fall back on. */
export function RehearsalMark({ rehearsal, brief }: { rehearsal?: Rehearsal; brief?: boolean }) {
  const t = useMessages(presenterMessages);
  if (!rehearsal) return null;
  const Icon = rehearsal.pinned ? Pin : History;
  return (
    <span className="flex shrink-0 items-center gap-1 self-center px-1 text-muted text-xs">
      {rehearsal.attached?.map(({ url, filename }) => (
        <Paperclip key={url} role="img" aria-label={filename} className="size-3.5" />
      ))}
      <Icon
        className="size-3.5"
        role="img"
        aria-label={brief ? t.rehearsed : undefined}
        aria-hidden={!brief}
      />
      {!brief && (
        <span className="max-sm:sr-only">{rehearsal.pinned ? t.pinned : t.rehearsed}</span>
      )}
    </span>
  );
}
