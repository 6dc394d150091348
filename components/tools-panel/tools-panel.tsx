import { useMessages } from '@/components/locale';
import { Dialog } from '@/components/ui/dialog';
import { toolsMessages } from '@/lib/core/i18n/messages/tools';
import { ToolList } from './tool-list';

export default function ToolsPanel({ onClose }: { onClose(): void }) {
  const { tools: title } = useMessages(toolsMessages);
  return (
    <Dialog title={title} onClose={onClose}>
      {/* A steady height, or the search box would move as its results come and go. */}
      <div className="h-[min(34rem,100dvh-9rem)] text-sm *:pb-5">
        <ToolList />
      </div>
    </Dialog>
  );
}
