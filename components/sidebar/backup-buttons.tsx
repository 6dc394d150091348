import { Download, Upload } from 'lucide-react';
import { lazy, Suspense, useRef, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { OnDemand } from '@/components/ui/on-demand';
import { useChat } from '@/components/use-chat';
import { isWebKit } from '@/lib/client/browser/is-webkit';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { useExport } from './use-export';

const ImportDialog = lazy(() => import('./import-dialog'));
const EvictionNote = lazy(() => import('./eviction-note'));

export function BackupButtons() {
  const t = useMessages(historyMessages);
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  const [startExport, exportProgress] = useExport();
  const hasHistory = useChat(({ list }) => Boolean(list?.length));
  const close = () => setFile(undefined);

  return (
    <div className="grid shrink-0 grid-cols-2 gap-1 border-t p-2.5">
      {hasHistory && isWebKit() && (
        <ErrorBoundary fallback={null}>
          <Suspense>
            <EvictionNote />
          </Suspense>
        </ErrorBoundary>
      )}
      <Button variant="ghost" onClick={() => picker.current?.click()}>
        <Upload />
        {t.import}
      </Button>
      <Button variant="ghost" onClick={() => startExport({ format: 'json' })}>
        <Download />
        {t.exportAll}
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json,.yaml,.yml"
        hidden
        onChange={({ target }) => {
          setFile(target.files?.[0]);
          target.value = '';
        }}
      />
      {exportProgress}
      {file && (
        <OnDemand onClose={close}>
          <ImportDialog file={file} onClose={close} />
        </OnDemand>
      )}
    </div>
  );
}
