import { errorTable } from './app-error';

export const accessError = errorTable({
  'code-needed': {
    status: 401,
    en: [
      'This chat needs an access code.',
      'Reload the page to enter it. Scripts send it as Authorization: Bearer <code>.',
    ],
    zh: [
      '本应用需要访问码。',
      '请刷新页面后输入。脚本可通过 Authorization: Bearer <访问码> 发送。',
    ],
  },
  'wrong-code': {
    status: 401,
    en: ['That is not the access code.', 'Check it with whoever runs this chat.'],
    zh: ['访问码不正确。', '请向本应用的管理员确认。'],
  },
  'too-many-guesses': {
    status: 429,
    en: ['Too many wrong access codes were tried.', 'Try again in {seconds} seconds.'],
    zh: ['访问码错误次数过多。', '请在 {seconds} 秒后重试。'],
  },
  'setup-needed': {
    status: 503,
    en: [
      'This deployment is closed until its owner says who may use it.',
      'Set ACCESS_CODE, or PUBLIC_ACCESS=true to serve everyone, then restart or redeploy.',
    ],
    zh: [
      '在管理员指定谁可以使用之前，此部署不对外开放。',
      '请设置 ACCESS_CODE，或设置 PUBLIC_ACCESS=true 向所有人开放，然后重启或重新部署。',
    ],
  },
  'cross-site': {
    status: 403,
    en: ['Requests from other sites are refused.', 'Open the chat at its own address.'],
    zh: ['已拒绝来自其他网站的请求。', '请直接打开本应用的地址。'],
  },
  'wrong-host': {
    status: 403,
    en: [
      'The development server answers only on localhost, and this Host is another.',
      'To serve other machines, use npm run build and npm start.',
    ],
    zh: [
      '开发服务器只响应 localhost，而此请求的 Host 不是。',
      '如需对外提供服务，请使用 npm run build 和 npm start。',
    ],
  },
});
