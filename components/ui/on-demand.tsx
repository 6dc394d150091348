import { type ReactNode, Suspense, useDeferredValue } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useMessages } from '@/components/locale';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { Button } from './button';
import { Dialog } from './dialog';

/** Around a part that is loaded when it is first used. If that fails, the chat stays as it was. */
export function OnDemand({ onClose, children }: { onClose(): void; children: ReactNode }) {
  const t = useMessages(commonMessages);
  // Begun in the background, as React would keep even an empty fallback on screen for 300 ms.
  const begun = useDeferredValue(true, false);
  const reload = <Button onClick={() => location.reload()}>{t.reload}</Button>;
  const failure = (
    <Dialog title={t.cannotOpen} onClose={onClose} footer={reload}>
      <p className="text-sm text-soft">{t.cannotOpenHint}</p>
    </Dialog>
  );
  return (
    <ErrorBoundary fallback={failure}>
      <Suspense>{begun && children}</Suspense>
    </ErrorBoundary>
  );
}
