import { errorTable } from './app-error';

export const backupError = errorTable({
  'file-not-json': {
    en: [
      'The file is not valid JSON, so nothing was imported.',
      'Choose a whole JSON export, saved as UTF-8. A Markdown export can’t be imported.',
    ],
    zh: [
      '文件不是有效的 JSON，未导入任何内容。',
      '请选择完整的 JSON 导出文件（UTF-8 编码）。Markdown 文件无法导入。',
    ],
  },
  'file-not-ours': {
    en: [
      'The file is not an Infly Chat export, so nothing was imported.',
      'Choose a file made with Export all or Export as JSON.',
    ],
    zh: [
      '这不是 Infly Chat 的导出文件，未导入任何内容。',
      '请选择通过“全部导出”或“导出为 JSON”得到的文件。',
    ],
  },
  'file-too-new': {
    en: [
      'The file is in format {version}, from a newer Infly Chat, so nothing was imported.',
      'Update this deployment first.',
    ],
    zh: ['文件格式为第 {version} 版，来自更新的 Infly Chat，未导入任何内容。', '请先升级此部署。'],
  },
  'file-damaged': {
    en: ['The file is damaged, so nothing was imported.', 'Export it again.'],
    zh: ['文件已损坏，未导入任何内容。', '请重新导出。'],
  },
  'export-failed': {
    en: [
      'The history could not be read, so nothing was exported.',
      'Reload the page and try again.',
    ],
    zh: ['无法读取历史记录，未导出任何内容。', '请刷新页面后重试。'],
  },
  'export-too-large': {
    en: [
      'The browser has no room for a file this large, so nothing was exported.',
      'Reload the page and try again, or export conversations one at a time from their menus.',
    ],
    zh: [
      '文件太大，浏览器无法容纳，未导出任何内容。',
      '请刷新页面后重试，或通过各对话的菜单逐个导出。',
    ],
  },
  'import-not-stored': {
    en: [
      'The browser’s storage is full or unavailable, so nothing was imported.',
      'Free some space and try again.',
    ],
    zh: ['浏览器存储已满或不可用，未导入任何内容。', '请释放空间后重试。'],
  },
});
