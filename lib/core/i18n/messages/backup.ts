import { defineMessages } from '../define-messages';

export const backupMessages = defineMessages({
  en: {
    importTitle: 'Import conversations',
    importing: 'Importing…',
    imported: (added: number, updated: number, unchanged: number) =>
      `${added} added, ${updated} updated, ${unchanged} already here.`,
    you: 'You',
    assistant: 'Assistant',
  },
  zh: {
    importTitle: '导入对话',
    importing: '正在导入…',
    imported: (added: number, updated: number, unchanged: number) =>
      `新增 ${added} 个，更新 ${updated} 个，${unchanged} 个已存在。`,
    you: '我',
    assistant: '助手',
  },
});
