import { Download, Upload } from 'lucide-react';
import { lazy, useRef, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { OnDemand } from '@/components/ui/on-demand';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { useExport } from './use-export';

const ImportDialog = lazy(() => import('./import-dialog'));

export function BackupButtons() {
  const t = useMessages(historyMessages);
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  const [startExport, exportProgress] = useExport();
  const close = () => setFile(undefined);

  return (
    <div className="grid shrink-0 grid-cols-2 gap-1 border-t p-2.5">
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
        accept=".json,application/json"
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
