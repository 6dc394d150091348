import { clsx } from 'clsx';
import { lazy, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';

const SentFile = lazy(() => import('./sent-file'));

const WIDTH = 'w-72 max-w-full';

interface QuestionFilesProps {
  conversationId: string;
  files: AttachedFile[];
  onRemove?(file: AttachedFile): void;
  className?: string;
}

export function QuestionFiles({ conversationId, files, onRemove, className }: QuestionFilesProps) {
  if (files.length === 0) return null;
  return (
    <ul className={clsx('flex flex-wrap gap-2', className)}>
      {files.map((file) => {
        // As large as the chip that it stands in for, so that nothing jumps.
        const name = (
          <li className={clsx(WIDTH, 'truncate rounded-xl border bg-sunken p-4 text-sm leading-5')}>
            {file.filename}
          </li>
        );
        return (
          <ErrorBoundary key={file.url + file.filename} fallback={name}>
            <Suspense fallback={name}>
              <SentFile
                conversationId={conversationId}
                file={file}
                onRemove={onRemove && (() => onRemove(file))}
                className={WIDTH}
              />
            </Suspense>
          </ErrorBoundary>
        );
      })}
    </ul>
  );
}
