import { defineMessages } from '../define-messages';

export const commonMessages = defineMessages({
  en: {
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
    copy: '复制',
    copied: '已复制',
    close: '关闭',
    cancel: '取消',
    cannotOpen: '无法打开',
    cannotOpenHint: '可能是网络中断，或应用已更新。你的对话不受影响。',
    reload: '刷新页面',
  },
});
