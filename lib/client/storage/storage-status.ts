import { createStore } from 'zustand/vanilla';
import { errorTable, type Problem } from '@/lib/core/errors/app-error';

interface StorageStatus {
  open: boolean;
  /** Something could not be read or written. */
  failed: boolean;
  /** How many reads and writes are taking too long, and may yet succeed. */
  overdue: number;
  /** Why storage is closed, when the user can do something about it. */
  obstacle?: Problem;
}

export const storageStatus = createStore<StorageStatus>(() => ({
  open: false,
  failed: false,
  overdue: 0,
}));

export const storageError = errorTable({
  'history-held': {
    en: [
      'Your history can’t open while another tab has an older version of this app.',
      'Close or reload that tab.',
    ],
    zh: ['另一个标签页仍在使用旧版本，历史记录暂时无法打开。', '请关闭或刷新那个标签页。'],
  },
  'history-too-new': {
    en: [
      'Your history now belongs to a newer version of this app, so this page can’t read it or save to it.',
      'Export any chat that is open, then reload. If this stays, the deployment needs updating.',
    ],
    zh: [
      '历史记录已由更新的版本接管，此页面无法读取或保存。',
      '请先导出当前对话，再刷新页面。如仍有此提示，请升级此部署。',
    ],
  },
});
