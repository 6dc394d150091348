import { errorTable } from './app-error';

export const syncError = errorTable({
  'sync-outdated': {
    status: 409,
    en: ['Another device is changing the same conversation.', 'Syncing goes on in a moment.'],
    zh: ['另一台设备正在修改同一个对话。', '稍后会自动继续同步。'],
  },
  'sync-unreachable': {
    en: ['The server can’t be reached.', 'Check your connection.'],
    zh: ['无法连接服务器。', '请检查网络连接。'],
  },
  'sync-full': {
    status: 413,
    en: [
      'Your history has used up its {megabytes} MB on the server.',
      'Export and delete conversations that you no longer need, or ask for more room.',
    ],
    zh: [
      '你的历史记录已用完服务器上的 {megabytes} MB 空间。',
      '请导出并删除不再需要的对话，或请管理员扩容。',
    ],
  },
  'sync-unfit': {
    en: [
      '“{title}” is too large or too damaged to sync.',
      'Export it to keep a copy, then delete it.',
    ],
    zh: ['“{title}”过大或已损坏，无法同步。', '请先导出备份，再将其删除。'],
  },
  'sync-too-new': {
    en: ['Another device has used a newer version of this app.', 'Reload the page.'],
    zh: ['另一台设备已在使用更新的版本。', '请刷新页面。'],
  },
  'sync-not-stored': {
    en: ['This browser could not read or save your history.', 'Free some disk space, then reload.'],
    zh: ['此浏览器无法读取或保存历史记录。', '请清理磁盘空间，然后刷新页面。'],
  },
});
