import { lazy, useEffect, useState } from 'react';
import { OnDemand } from '@/components/ui/on-demand';
import { useChat } from '@/components/use-chat';
import type { ExportRequest } from '@/lib/client/conversations/transfer/export';

const loadDialog = () => import('./export-dialog');
const ExportDialog = lazy(loadDialog);

/** Long enough for the page to have started. */
const PRELOAD_AFTER_MS = 1500;

/** Once there is something to export, fetches the code for it, so that it also works offline. */
export function usePreloadedExport() {
  const hasHistory = useChat(({ list, threads }) => Boolean(list?.length || threads.size));
  useEffect(() => {
    if (!hasHistory) return;
    const timer = setTimeout(() => loadDialog().catch(() => {}), PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [hasHistory]);
}

/** A function that starts an export, and what is to be drawn while it runs or if it fails. */
export function useExport() {
  const [request, setRequest] = useState<ExportRequest>();
  const close = () => setRequest(undefined);
  const progress = request && (
    <OnDemand onClose={close}>
      <ExportDialog request={request} onClose={close} />
    </OnDemand>
  );
  return [setRequest, progress] as const;
}
