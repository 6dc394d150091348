import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useMessages } from '@/components/locale';
import { Button, IconButton } from '@/components/ui/button';
import { useChat } from '@/components/use-chat';
import { undoDelete } from '@/lib/client/conversations/history/delete-conversation';
import { conversationPath } from '@/lib/client/conversations/history/navigation';
import { chatStore } from '@/lib/client/conversations/state/chat-store';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { historyMessages } from '@/lib/core/i18n/messages/history';

/** It stays until dismissed: a timer would be a race that keyboard users lose. */
export function UndoNotice() {
  const t = useMessages(historyMessages);
  const { close } = useMessages(commonMessages);
  const deleted = useChat((state) => state.deleted);
  const last = deleted.at(-1)?.conversation;
  const notice = useRef<HTMLDivElement>(null);
  const focus = (selector: string) =>
    notice.current?.closest('nav')?.querySelector<HTMLElement>(selector)?.focus();

  // The row that had focus is gone.
  const countBefore = useRef(deleted.length);
  useEffect(() => {
    if (deleted.length > countBefore.current) notice.current?.querySelector('button')?.focus();
    countBefore.current = deleted.length;
  }, [deleted]);

  const undo = async (id: string) => {
    await undoDelete();
    const more = chatStore.getState().deleted.length > 0;
    focus(more ? '[name="undo"]' : `a[href="${conversationPath(id)}"]`);
  };
  const dismiss = () => {
    focus('[name="new-chat"]');
    chatStore.setState({ deleted: [] });
  };

  return (
    <div ref={notice} role="status" className="shrink-0">
      {last && (
        <div className="mx-2.5 mb-2.5 flex animate-rise items-center gap-0.5 rounded-xl border bg-surface py-1.5 pr-1 pl-3 shadow-card">
          <p className="min-w-0 flex-1 text-xs leading-5">
            {deleted.length > 1 ? t.deletedSeveral(deleted.length) : t.deleted}
            <span className="block truncate text-muted">{last.title}</span>
          </p>
          <Button name="undo" className="px-2!" onClick={() => undo(last.id)}>
            {t.undo}
          </Button>
          <IconButton label={close} onClick={dismiss}>
            <X />
          </IconButton>
        </div>
      )}
    </div>
  );
}
