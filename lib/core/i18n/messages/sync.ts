import { defineMessages } from '../define-messages';

const conversations = (count: number) => `${count} conversation${count === 1 ? '' : 's'}`;

export const syncMessages = defineMessages({
  en: {
    synced: 'Synced',
    syncing: 'Syncing…',
    syncingMany: (count: number) => `Syncing ${conversations(count)}…`,
    notSyncing: 'Not syncing right now',
    waiting: (count: number) => `${conversations(count)} not synced`,
    keptHere: 'Your changes are safe in this browser, and sync by themselves once they can.',
    kept: 'Not deleted, because a device had added to it since:',
    offer: (count: number) => `Bring in ${conversations(count)}…`,
    earlierTitle: 'Conversations from before sign-in',
    earlierHint: (count: number) =>
      `This browser holds ${conversations(count)} from before anyone signed in. If that history is yours, move it to your account.`,
    thenSynced: ' It is then stored on the server with its files, and shows on all your devices.',
    bringIn: 'Move to my account',
    moving: 'Moving…',
    notNow: 'Not now',
  },
  zh: {
    synced: '已同步',
    syncing: '正在同步…',
    syncingMany: (count: number) => `正在同步 ${count} 个对话…`,
    notSyncing: '暂时无法同步',
    waiting: (count: number) => `${count} 个对话尚未同步`,
    keptHere: '你的改动已保存在此浏览器中，恢复后会自动同步。',
    kept: '以下对话在某台设备上有新消息，因此没有删除：',
    offer: (count: number) => `移入登录前的 ${count} 个对话…`,
    earlierTitle: '登录前的对话',
    earlierHint: (count: number) =>
      `此浏览器中有 ${count} 个登录前的对话。如果它们是你的，可以移入你的账号。`,
    thenSynced: '对话及其文件将保存到服务器，并出现在你的所有设备上。',
    bringIn: '移入我的账号',
    moving: '正在移入…',
    notNow: '暂不移入',
  },
});
