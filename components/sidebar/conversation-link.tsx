import type { ComponentProps } from 'react';
import { conversationPath } from '@/lib/client/conversations/history/navigation';

type ConversationLinkProps = ComponentProps<'a'> & { to: string; onOpen(id: string): void };

/** A real link, so it can be opened in a new tab, that otherwise opens without a page load. */
export function ConversationLink({ to, onOpen, ...props }: ConversationLinkProps) {
  return (
    <a
      href={conversationPath(to)}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        onOpen(to);
      }}
      {...props}
    />
  );
}
