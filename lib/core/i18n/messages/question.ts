import { defineMessages } from '../define-messages';

export const questionMessages = defineMessages({
  en: {
    asks: (source: string) => `The service “${source}” asks you`,
    goesTo: (source: string) => `Your answer goes to “${source}”. Never enter a password here.`,
    fixFirst: 'Correct the marked fields to send.',
    send: 'Send',
    decline: 'Decline',
  },
  zh: {
    asks: (source: string) => `服务“${source}”向你提问`,
    goesTo: (source: string) => `你的回答将发送给“${source}”，请勿在此输入密码。`,
    fixFirst: '请先修正标出的字段。',
    send: '发送',
    decline: '拒绝',
  },
});
