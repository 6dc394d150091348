import { clsx } from 'clsx';
import { FileJson, FileText, Pencil, Pin, PinOff, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Menu } from '@/components/ui/menu';
import { useChat } from '@/components/use-chat';
import { deleteConversation } from '@/lib/client/conversations/history/delete-conversation';
import { editConversation } from '@/lib/client/conversations/history/edit-conversation';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import { ConversationLink } from './conversation-link';
import { useExport } from './use-export';

interface ConversationItemProps {
  conversation: Conversation;
  onOpen(id: string): void;
}

export const ConversationItem = memo(function ConversationItem(props: ConversationItemProps) {
  const { conversation, onOpen } = props;
  const { id, title, pinned } = conversation;
  const t = useMessages(historyMessages);
  const [startExport, exportProgress] = useExport();
  const current = useChat(({ currentId }) => currentId === id);
  const busy = useChat(({ busyIds }) => busyIds.includes(id));
  const [renaming, setRenaming] = useState(false);

  if (renaming)
    return <RenameField conversation={conversation} onDone={() => setRenaming(false)} />;
  return (
    <li
      className={clsx(
        'group flex h-9 pointer-coarse:h-11 items-center rounded-lg text-sm hover:bg-fill',
        current ? 'bg-fill font-medium' : 'text-soft',
      )}
    >
      <ConversationLink
        to={id}
        onOpen={onOpen}
        aria-current={current ? 'page' : undefined}
        className="min-w-0 flex-1 truncate rounded-lg pl-2.5 leading-9 pointer-coarse:leading-11 -outline-offset-2"
      >
        {busy && (
          <span className="mr-2 inline-block size-1.5 rounded-full bg-accent align-middle" />
        )}
        {title}
      </ConversationLink>
      <Menu
        label={t.options(title)}
        className="pointer-fine:not-group-hover:not-group-focus-within:opacity-0"
        items={[
          { label: t.rename, Icon: Pencil, onSelect: () => setRenaming(true) },
          {
            label: pinned ? t.unpin : t.pin,
            Icon: pinned ? PinOff : Pin,
            onSelect: () => editConversation(conversation, { pinned: pinned ? 0 : 1 }),
          },
          ...(conversation.kind?.report
            ? []
            : [
                {
                  label: t.exportMarkdown,
                  Icon: FileText,
                  onSelect: () => startExport({ format: 'markdown', id }),
                },
              ]),
          {
            label: t.exportJson,
            Icon: FileJson,
            onSelect: () => startExport({ format: 'json', id }),
          },
          { label: t.delete, Icon: Trash2, danger: true, onSelect: () => deleteConversation(id) },
        ]}
      />
      {exportProgress}
    </li>
  );
});

const selectAll = (input: HTMLInputElement | null) => {
  input?.focus();
  input?.select();
};

function RenameField({ conversation, onDone }: { conversation: Conversation; onDone(): void }) {
  const t = useMessages(historyMessages);
  return (
    <li>
      <input
        ref={selectAll}
        aria-label={t.title}
        defaultValue={conversation.title}
        maxLength={200}
        className="input h-9"
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== 'Escape') return;
          event.preventDefault();
          if (event.key === 'Escape') event.currentTarget.value = '';
          event.currentTarget.blur();
        }}
        onBlur={({ currentTarget }) => {
          const title = currentTarget.value.trim();
          if (title && title !== conversation.title) void editConversation(conversation, { title });
          onDone();
        }}
      />
    </li>
  );
}
