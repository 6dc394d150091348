import { X } from 'lucide-react';
import { focusComposer } from '@/components/composer/focus-composer';
import { useMessages } from '@/components/locale';
import { Button, IconButton } from '@/components/ui/button';
import { useChat } from '@/components/use-chat';
import { undoDelete } from '@/lib/client/conversations/history/edit-conversation';
import { chatStore } from '@/lib/client/conversations/state/chat-store';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { historyMessages } from '@/lib/core/i18n/messages/history';

/** It stays until dismissed: a timer would be a race that keyboard users lose. */
export function UndoToast() {
  const t = useMessages(historyMessages);
  const { close } = useMessages(commonMessages);
  const deleted = useChat((state) => state.deleted);
  return (
    <div
      role="status"
      className="pointer-events-none absolute inset-x-0 top-14 z-30 flex justify-center"
    >
      {deleted && (
        <div className="pointer-events-auto flex animate-rise items-center gap-1 rounded-xl border bg-surface py-1.5 pr-1.5 pl-3.5 text-sm shadow-float">
          <span className="mr-2">{t.deleted}</span>
          <Button autoFocus onClick={() => undoDelete().then(focusComposer)}>
            {t.undo}
          </Button>
          <IconButton label={close} onClick={() => chatStore.setState({ deleted: undefined })}>
            <X />
          </IconButton>
        </div>
      )}
    </div>
  );
}
