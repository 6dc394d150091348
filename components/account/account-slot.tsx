import { lazy, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useDeployment } from '@/components/use-chat';

const AccountRow = lazy(() => import('./account-row'));

/** Loads nothing where nobody signs in. */
export function AccountSlot() {
  const { user } = useDeployment();
  return (
    user && (
      <div className="min-h-14 shrink-0 border-t">
        <ErrorBoundary fallback={null}>
          <Suspense>
            <AccountRow account={user} />
          </Suspense>
        </ErrorBoundary>
      </div>
    )
  );
}
