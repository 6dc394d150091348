import { errorTable } from './app-error';

export const signInError = errorTable({
  'sign-in-needed': {
    status: 401,
    en: ['You are not signed in.', 'Reload the page to sign in. What you wrote is kept.'],
    zh: ['你尚未登录，或登录已过期。', '请刷新页面重新登录，已输入的内容会保留。'],
  },
  'account-changed': {
    status: 401,
    en: ['Someone else has signed in since this page was opened.', 'Reload the page.'],
    zh: ['此页面打开之后，已有其他人登录。', '请刷新页面。'],
  },
  'person-needed': {
    en: ['This tool acts as a person, and nobody is signed in.', 'Use it from the chat.'],
    zh: ['此工具需要以某个人的身份执行，但当前无人登录。', '请在聊天页面中使用。'],
  },
  'not-allowed': {
    status: 403,
    en: [
      '{email} may not use this chat.',
      'Sign in with another account, or ask whoever runs this chat to add you to ALLOWED_USERS.',
    ],
    zh: [
      '{email} 无权使用本应用。',
      '请换一个账号登录，或请本应用的管理员把你加入 ALLOWED_USERS。',
    ],
  },
  'address-unverified': {
    status: 403,
    en: [
      'Your account has no verified email address.',
      'Verify it with your identity provider. Or, if that provider controls all addresses at {domain}, whoever runs this chat can add it to OIDC_TRUSTED_DOMAINS.',
    ],
    zh: [
      '你的账号没有已验证的邮箱地址。',
      '请先在身份提供方验证邮箱。如果 {domain} 的所有邮箱都由该身份提供方管理，管理员也可以把它加入 OIDC_TRUSTED_DOMAINS。',
    ],
  },
  'address-missing': {
    status: 403,
    en: [
      'The identity provider sent no email address for your account.',
      'Whoever runs it should give the account one, and allow this chat the email scope.',
    ],
    zh: [
      '身份提供方没有提供你账号的邮箱地址。',
      '请管理员为该账号设置邮箱，并允许本应用使用 email 权限范围。',
    ],
  },
  'issuer-named-otherwise': {
    status: 502,
    en: [
      'The identity provider names itself differently from OIDC_ISSUER.',
      'Whoever runs this chat should set OIDC_ISSUER to exactly that address.',
    ],
    zh: [
      '身份提供方自报的地址与 OIDC_ISSUER 不一致。',
      '请管理员把 OIDC_ISSUER 设为与之完全相同的地址。',
    ],
  },
  'sign-in-declined': {
    status: 403,
    en: [
      'Sign-in was cancelled or refused.',
      'Try again, or ask whoever runs this chat for access.',
    ],
    zh: ['登录已取消或被拒绝。', '请重试，或向本应用的管理员申请权限。'],
  },
  'sign-in-stale': {
    status: 400,
    en: ['That sign-in has expired, or began in another browser.', 'Sign in again.'],
    zh: ['这次登录已过期，或是在其他浏览器中发起的。', '请重新登录。'],
  },
  'issuer-unreachable': {
    status: 503,
    en: [
      'The identity provider did not answer.',
      'Try again in a moment. If it goes on, tell whoever runs this chat.',
    ],
    zh: ['身份提供方没有响应。', '请稍后重试。如果问题持续，请告知本应用的管理员。'],
  },
  'issuer-misconfigured': {
    status: 502,
    en: [
      'The identity provider does not accept this chat’s settings.',
      'Whoever runs this chat should check OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.',
    ],
    zh: [
      '本应用的登录配置与身份提供方不匹配。',
      '请管理员检查 OIDC_ISSUER、OIDC_CLIENT_ID 和 OIDC_CLIENT_SECRET。',
    ],
  },
  'sign-in-off': {
    status: 404,
    en: ['This chat has no sign-in.', 'Open its home page.'],
    zh: ['本应用未启用登录。', '请打开首页。'],
  },
});
