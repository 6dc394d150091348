import { Wrench } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { toolsMessages } from '@/lib/i18n/messages/tools';

const ToolsPanel = lazy(() => import('./tools-panel'));

export function ToolsButton() {
  const t = useMessages(toolsMessages);
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton label={t.tools} onClick={() => setOpen(true)}>
        <Wrench />
      </IconButton>
      <Suspense>{open && <ToolsPanel onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
