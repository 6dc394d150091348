import { useMessages } from '@/components/locale';
import { Modal } from '@/components/ui/dialog';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { Sidebar } from './sidebar';
import { usePreloadedExport } from './use-export';

interface HistoryPanelProps {
  /** Shown beside the chat, on a wide screen. */
  docked: boolean;
  /** Shown over the chat, on a narrow one. */
  drawer: boolean;
  onHide(): void;
}

export function HistoryPanel({ docked, drawer, onHide }: HistoryPanelProps) {
  const t = useMessages(historyMessages);
  usePreloadedExport();
  if (drawer) {
    return (
      <Modal
        aria-label={t.history}
        onClose={onHide}
        className="h-dvh max-h-none w-[min(20rem,86vw)] starting:-translate-x-full bg-sunken shadow-float duration-200 transition-transform"
      >
        <Sidebar onHide={onHide} onNavigate={onHide} />
      </Modal>
    );
  }
  return (
    docked && (
      <div className="h-full w-66 shrink-0 border-r bg-sunken contain-strict max-md:hidden print:hidden">
        <Sidebar onHide={onHide} />
      </div>
    )
  );
}
