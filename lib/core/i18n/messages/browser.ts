import { defineMessages } from '../define-messages';

export const browserMessages = defineMessages({
  en: {
    evicted:
      'This browser may delete the history it holds after 7 days without a visit. Export it to keep a copy.',
    cannotSave: 'WeChat can’t save files',
    openInBrowser:
      'To save files, tap WeChat’s ··· at the top right and open this page in your browser. Chats that are stored in WeChat won’t follow you there.',
    copyInstead: 'Or copy this file’s text.',
  },
  zh: {
    evicted: '连续 7 天未访问，此浏览器可能会清除本机的历史记录。可导出备份。',
    cannotSave: '微信内无法保存文件',
    openInBrowser:
      '如需保存文件，请点击微信右上角的 ···，选择在浏览器中打开。保存在微信里的对话不会随之带过去。',
    copyInstead: '也可以复制此文件的文本，粘贴到需要的地方。',
  },
});
