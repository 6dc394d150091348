'use client';

import { lazy } from 'react';
import { useStore } from 'zustand';
import { unsavedFile } from '@/lib/client/browser/download';
import { OnDemand } from './on-demand';

const UnsavedFileDialog = lazy(() => import('./unsaved-file-dialog'));

const close = () => unsavedFile.setState(null, true);

export function UnsavedFileNotice() {
  const file = useStore(unsavedFile);
  return (
    file && (
      <OnDemand onClose={close}>
        <UnsavedFileDialog file={file} onClose={close} />
      </OnDemand>
    )
  );
}
