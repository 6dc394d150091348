import { defineMessages } from '../define-messages';

export const accountMessages = defineMessages({
  en: {
    signInTitle: 'Sign in to continue',
    signInHint: 'Use your work account. Your history and your tools come with it.',
    signIn: 'Sign in',
    account: 'Account',
    signOut: 'Sign out',
  },
  zh: {
    signInTitle: '登录后继续',
    signInHint: '请使用工作账号登录。对话记录和工具权限都跟随你的账号。',
    signIn: '登录',
    account: '账号',
    signOut: '退出登录',
  },
});
