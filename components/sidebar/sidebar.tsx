import { PanelLeft, Search, SquarePen } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { AccountSlot } from '@/components/account/account-slot';
import { useMessages } from '@/components/locale';
import { useBrand } from '@/components/providers';
import { Button, IconButton } from '@/components/ui/button';
import { Logo } from '@/components/ui/logo';
import { navigate } from '@/lib/client/conversations/history/navigation';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { BackupButtons } from './backup-buttons';
import { ConversationList } from './conversation-list';
import { SearchResults } from './search-results';
import { UndoNotice } from './undo-notice';

function reachFirstLink({ key, currentTarget }: KeyboardEvent<HTMLInputElement>) {
  const first = currentTarget.closest('nav')?.querySelector('a');
  if (key === 'ArrowDown') first?.focus();
  if (key === 'Enter' && currentTarget.value.trim()) first?.click();
}

export function Sidebar({ onHide, onNavigate }: { onHide(): void; onNavigate?(): void }) {
  const t = useMessages(historyMessages);
  const { name } = useBrand();
  const [query, setQuery] = useState('');
  const [searching, setSearching] = useState(false);

  const open = (id: string | null) => {
    navigate(id);
    onNavigate?.();
  };

  return (
    <nav aria-label={t.history} className="flex h-full flex-col">
      <div className="flex h-13 shrink-0 items-center gap-2.5 pr-2.5 pl-4">
        <Logo className="size-6" />
        <span className="flex-1 truncate font-semibold text-sm">{name}</span>
        <IconButton label={t.toggleHistory} onClick={onHide}>
          <PanelLeft />
        </IconButton>
      </div>
      <div className="grid gap-1.5 px-2.5 pt-1">
        <Button
          name="new-chat"
          aria-keyshortcuts="Control+Shift+O Meta+Shift+O"
          title="Ctrl/⌘ + Shift + O"
          onClick={() => open(null)}
          className="h-9 justify-start gap-2.5 border-line! px-2.5!"
        >
          <SquarePen className="text-muted" />
          {t.newChat}
        </Button>
        <label className="flex h-9 pointer-coarse:h-11 items-center gap-2.5 rounded-lg border border-transparent px-2.5 text-muted focus-within:border-accent/70 focus-within:bg-surface hover:not-focus-within:bg-fill">
          <Search className="size-4 shrink-0" />
          <input
            name="search"
            type="search"
            autoComplete="off"
            aria-label={t.search}
            aria-keyshortcuts="Control+K Meta+K"
            title="Ctrl/⌘ + K"
            placeholder={t.search}
            value={query}
            onChange={(event) => setQuery(event.target.value)}
            onKeyDown={reachFirstLink}
            onFocus={() => setSearching(true)}
            onBlur={() => setSearching(false)}
            className="h-full w-0 flex-1 text-base text-ink outline-none placeholder:text-muted md:pointer-fine:text-sm"
          />
        </label>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto px-2.5 pb-2">
        {/* Mounted on focus, so that the history is read while the first letters are typed. */}
        {(searching || query) && <SearchResults query={query} onOpen={onNavigate} />}
        {!query.trim() && <ConversationList onOpen={open} />}
      </div>
      <UndoNotice />
      <BackupButtons />
      <AccountSlot />
    </nav>
  );
}
