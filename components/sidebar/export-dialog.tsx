import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { type ExportRequest, exportFile } from '@/lib/client/conversations/transfer/export';
import { AppError } from '@/lib/core/errors/app-error';
import { backupMessages } from '@/lib/core/i18n/messages/backup';

/** An export that is quicker than this shows no progress. */
const SLOW_MS = 500;

export default function ExportDialog({
  request,
  onClose,
}: {
  request: ExportRequest;
  onClose(): void;
}) {
  const t = useMessages(backupMessages);
  const locale = useLocale();
  const [news, setNews] = useState<'slow' | number | AppError>();
  const started = useRef<ExportRequest>(null);

  const run = useEffectEvent(() => {
    const timer = setTimeout(() => setNews('slow'), SLOW_MS);
    exportFile(request, locale)
      .then((damaged) => (damaged > 0 ? setNews(damaged) : onClose()), setNews)
      .finally(() => clearTimeout(timer));
  });
  useEffect(() => {
    if (started.current !== request) run();
    started.current = request;
  }, [request]);

  if (!news) return null;
  return (
    <Dialog title={t.exportTitle} onClose={onClose}>
      {news instanceof AppError ? (
        <ProblemNote role="alert" problem={news.problem} />
      ) : (
        <p role="status">{news === 'slow' ? t.exporting : t.exportedWithout(news)}</p>
      )}
    </Dialog>
  );
}
