import { errorTable } from './app-error';

export const adminError = errorTable({
  'not-admin': {
    status: 403,
    en: ['Only an admin can see this.', 'Ask the owner to add your address to ADMIN_USERS.'],
    zh: ['只有管理员可以查看。', '请部署者把你的邮箱加入 ADMIN_USERS。'],
  },
});
