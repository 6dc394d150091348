import { defineMessages } from '../define-messages';

export const commonMessages = defineMessages({
  en: { copy: 'Copy', copied: 'Copied', close: 'Close', cancel: 'Cancel' },
  zh: { copy: '复制', copied: '已复制', close: '关闭', cancel: '取消' },
});
