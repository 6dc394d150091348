import { useEffect, useRef, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { importFile } from '@/lib/client/conversations/transfer/import';
import { importReport } from '@/lib/client/report/stored-report';
import type { ImportCounts } from '@/lib/client/storage/history-storage';
import { AppError } from '@/lib/core/errors/app-error';
import { backupMessages } from '@/lib/core/i18n/messages/backup';

export default function ImportDialog({ file, onClose }: { file: File; onClose(): void }) {
  const t = useMessages(backupMessages);
  const [result, setResult] = useState<ImportCounts | AppError>();
  const started = useRef<File>(null);

  useEffect(() => {
    if (started.current === file) return;
    started.current = file;
    if (/\.ya?ml$/i.test(file.name)) importReport(file).then(onClose, setResult);
    else importFile(file).then(setResult, setResult);
  }, [file, onClose]);

  return (
    <Dialog title={t.importTitle} onClose={onClose}>
      {result instanceof AppError ? (
        <ProblemNote role="alert" problem={result.problem} />
      ) : (
        <p role="status">
          {result ? t.imported(result.added, result.updated, result.unchanged) : t.importing}
        </p>
      )}
    </Dialog>
  );
}
