import { lazy, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useDeployment } from '@/components/use-chat';

const SyncStatus = lazy(() => import('./sync-status'));

export function SyncSlot() {
  return (
    useDeployment().syncsHistory && (
      <div className="min-h-9 shrink-0 px-2.5 pb-1">
        <ErrorBoundary fallback={null}>
          <Suspense>
            <SyncStatus />
          </Suspense>
        </ErrorBoundary>
      </div>
    )
  );
}
