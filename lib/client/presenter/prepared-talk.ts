import { ownName } from '@/lib/client/account/account';
import { toLines } from '@/lib/client/browser/to-lines';
import { storageStatus } from '@/lib/client/storage/storage-status';
import { parseJson } from '@/lib/core/json/parse-json';
import { type ChatSettings, chatSettings } from '@/lib/core/protocol/chat-request';

/** The presenter's own list, one prompt a line, if they have made one in this browser. */
export const readPreparedPrompts = () => toLines(read('prepared-prompts'));

export function writePreparedPrompts(prompts: string[]) {
  write('prepared-prompts', prompts.join('\n'));
}

/** What the talk was last given with, or came with in its kit. */
export const readTalkSettings = (): ChatSettings =>
  chatSettings.safeParse(parseJson(read('talk-settings'))).data ?? {};

export function writeTalkSettings(settings: ChatSettings) {
  write('talk-settings', JSON.stringify(settings));
}

function read(name: string): string {
  try {
    return localStorage.getItem(`${ownName()}:${name}`) ?? '';
  } catch {
    return '';
  }
}

function write(name: string, text: string) {
  try {
    localStorage.setItem(`${ownName()}:${name}`, text);
  } catch {
    storageStatus.setState({ failed: true });
  }
}
