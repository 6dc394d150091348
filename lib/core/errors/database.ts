import { errorTable } from './app-error';

export const databaseError = errorTable({
  'database-off': {
    status: 404,
    en: ['This chat has no database.', 'Ask the owner to set DATABASE_URL.'],
    zh: ['本应用没有配置数据库。', '请管理员设置 DATABASE_URL。'],
  },
  'database-down': {
    status: 503,
    en: [
      'The database can’t be used right now.',
      'Try again in a moment. If it goes on, ask the owner to run the doctor.',
    ],
    zh: ['数据库暂时无法使用。', '请稍后重试。如果问题持续，请管理员运行 doctor 检查。'],
  },
});
