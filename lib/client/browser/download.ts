import { createStore } from 'zustand/vanilla';

/** A file that this browser can't save, until the page has said so. */
export const unsavedFile = createStore<File | null>(() => null);

/** On a phone, WeChat and WeCom drop the download of a blob without a word. */
const cannotSave = ({ userAgent } = navigator) =>
  /MicroMessenger/i.test(userAgent) && /Mobile|Android/.test(userAgent);

/** Saves a file. Characters that a file name can't hold are left out of it. */
export function download(name: string, type: string, content: string | Blob) {
  const file = new File([content], name.replace(/[\\/:*?"<>|\p{C}]/gu, '').trim(), { type });
  if (cannotSave()) return unsavedFile.setState(file, true);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
