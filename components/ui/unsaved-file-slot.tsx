'use client';

import { lazy, Suspense } from 'react';

// This is in every page's layout, where a failed load must break nothing.
const UnsavedFileNotice = lazy(() =>
  import('./unsaved-file-notice').catch(() => ({ default: () => null })),
);

export function UnsavedFileSlot() {
  return (
    <Suspense>
      <UnsavedFileNotice />
    </Suspense>
  );
}
