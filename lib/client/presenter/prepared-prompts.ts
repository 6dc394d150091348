import { ownName } from '@/lib/client/account/account';
import { storageStatus } from '@/lib/client/storage/storage-status';

const storageKey = () => `${ownName()}:prepared-prompts`;

export const toPrompts = (text: string) =>
  [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean);

/** The presenter's own list, one prompt a line, if they have made one in this browser. */
export function readPreparedPrompts(): string[] {
  try {
    return toPrompts(localStorage.getItem(storageKey()) ?? '');
  } catch {
    return [];
  }
}

export function writePreparedPrompts(prompts: string[]) {
  try {
    localStorage.setItem(storageKey(), prompts.join('\n'));
  } catch {
    storageStatus.setState({ failed: true });
  }
}
