import { errorTable } from './app-error';

export const connectError = errorTable({
  'connect-needed': {
    status: 401,
    en: [
      'Your {source} account is not connected, so nothing was done.',
      'Ask again in the chat’s own page, and choose Connect.',
    ],
    zh: [
      '尚未连接你的 {source} 账号，因此未执行任何操作。',
      '请在聊天页面中再问一次，并点击“连接”。',
    ],
  },
  'connect-declined': {
    status: 403,
    en: [
      'Connecting to {source} was declined, so nothing was done.',
      'Choose Connect whenever you want to use it.',
    ],
    zh: ['已拒绝连接 {source}，因此未执行任何操作。', '需要使用时，点击“连接”即可。'],
  },
  'connect-stale': {
    status: 400,
    en: [
      'That attempt to connect has expired, or was someone else’s.',
      'Go back to the chat and choose Connect again.',
    ],
    zh: ['这次连接已过期，或是由其他人发起的。', '请回到对话，重新点击“连接”。'],
  },
  'connect-failed': {
    status: 502,
    en: [
      '{source} did not authorise this chat.',
      'Try again. If it goes on, whoever runs this chat should check the source’s "oauth".',
    ],
    zh: ['{source} 未能完成授权。', '请重试。如果问题持续，请管理员检查该来源的 "oauth"。'],
  },
  'connections-unavailable': {
    status: 503,
    en: ['Connected accounts can’t be reached right now.', 'Try again in a moment.'],
    zh: ['暂时无法读取已连接的账号。', '请稍后重试。'],
  },
});
