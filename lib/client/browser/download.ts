import { createStore } from 'zustand/vanilla';
import { dropsDownloads } from '@/lib/core/protocol/drops-downloads';

/** A file that this browser can't save, until the page has said so. */
export const unsavedFile = createStore<File | null>(() => null);

/** Saves a file. Characters that a file name can't hold are left out of it. */
export function download(name: string, type: string, content: string | Blob) {
  const file = new File([content], name.replace(/[\\/:*?"<>|\p{C}]/gu, '').trim(), { type });
  if (dropsDownloads(navigator.userAgent)) return unsavedFile.setState(file, true);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
