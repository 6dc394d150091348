import { defineMessages } from '../define-messages';

export const backupMessages = defineMessages({
  en: {
    importTitle: 'Import conversations',
    importing: 'Importing…',
    imported: (added: number, updated: number, unchanged: number) =>
      `${added} added, ${updated} updated, ${unchanged} already here.`,
    exportTitle: 'Export',
    exporting: 'Exporting…',
    exportedWithout: (count: number) =>
      `The file was saved, without ${count} damaged ${count === 1 ? 'message' : 'messages'}.`,
    you: 'You',
    assistant: 'Assistant',
  },
  zh: {
    importTitle: '导入对话',
    importing: '正在导入…',
    imported: (added: number, updated: number, unchanged: number) =>
      `新增 ${added} 个，更新 ${updated} 个，${unchanged} 个已存在。`,
    exportTitle: '导出',
    exporting: '正在导出…',
    exportedWithout: (count: number) => `文件已保存，但不含 ${count} 条已损坏的消息。`,
    you: '我',
    assistant: '助手',
  },
});
