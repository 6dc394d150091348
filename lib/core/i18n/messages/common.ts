import { defineMessages } from '../define-messages';

export const commonMessages = defineMessages({
  en: {
    waitUntil: (time: string) => `Try again at ${time}.`,
    waitOver: 'The wait is over. You can try again now.',
    truth: (value: boolean): string => String(value),
    copy: 'Copy',
    copied: 'Copied',
    close: 'Close',
    cancel: 'Cancel',
    cannotOpen: 'This couldn’t be opened',
    cannotOpenHint:
      'The network may be down, or the app may have been updated. Your chat is unaffected.',
    reload: 'Reload the page',
  },
  zh: {
    waitUntil: (time: string) => `请在 ${time} 之后重试。`,
    waitOver: '等待已结束，现在可以重试了。',
    truth: (value) => (value ? '是' : '否'),
    copy: '复制',
    copied: '已复制',
    close: '关闭',
    cancel: '取消',
    cannotOpen: '无法打开',
    cannotOpenHint: '可能是网络中断，或应用已更新。你的对话不受影响。',
    reload: '刷新页面',
  },
});
