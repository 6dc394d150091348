import { ChevronLeft, ChevronRight } from 'lucide-react';
import { flushSync } from 'react-dom';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { showBranch } from '@/lib/client/conversations/history/edit-conversation';
import { chatMessages } from '@/lib/core/i18n/messages/chat';

export interface VersionPlace {
  version: number;
  versionCount: number;
  previousId?: string;
  nextId?: string;
}

/** The other version replaces this whole message, so focus is handed to the same arrow there. */
function show(id: string | undefined, arrow: 0 | -1) {
  if (!id) return;
  flushSync(() => showBranch(id));
  const arrows = `[data-versions-of="${CSS.escape(id)}"] button:enabled`;
  [...document.querySelectorAll<HTMLElement>(arrows)].at(arrow)?.focus();
}

export function VersionSwitch(props: VersionPlace & { messageId: string }) {
  const { messageId, version, versionCount, previousId, nextId } = props;
  const t = useMessages(chatMessages);
  if (versionCount === 1) return null;
  return (
    <span
      data-versions-of={messageId}
      className="flex items-center text-muted text-xs tabular-nums"
    >
      <IconButton
        label={t.previousVersion}
        disabled={!previousId}
        onClick={() => show(previousId, 0)}
      >
        <ChevronLeft />
      </IconButton>
      {version} / {versionCount}
      <IconButton label={t.nextVersion} disabled={!nextId} onClick={() => show(nextId, -1)}>
        <ChevronRight />
      </IconButton>
    </span>
  );
}
