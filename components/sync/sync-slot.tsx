import { lazy, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useDeployment } from '@/components/use-chat';

const SyncStatus = lazy(() => import('./sync-status'));

export function SyncSlot() {
  return (
    useDeployment().syncsHistory && (
      <div className="-mb-1.5 min-h-9.5 px-2.5 pt-1.5">
        <ErrorBoundary fallback={null}>
          <Suspense>
            <SyncStatus />
          </Suspense>
        </ErrorBoundary>
      </div>
    )
  );
}
