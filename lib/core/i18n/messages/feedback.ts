import { defineMessages } from '../define-messages';

export const feedbackMessages = defineMessages({
  en: {
    title: 'Report a bad reply',
    sent: 'Feedback sent',
    comment: 'What went wrong?',
    placeholder: 'For example: it refunded the wrong order.',
    include: 'Also send',
    earlier: 'Earlier questions',
    calls: 'Tool calls',
    reply: 'The reply',
    whatIsSent: (email?: string) =>
      `This is all that is sent, with ${email ?? 'this browser’s random id'} and the time. The owner of this chat reads it, and can make a test of it.`,
    send: 'Send',
  },
  zh: {
    title: '反馈不好的回答',
    sent: '反馈已发送',
    comment: '哪里不对？',
    placeholder: '例如：它给错误的订单退了款。',
    include: '一并发送',
    earlier: '之前的提问',
    calls: '工具调用',
    reply: '回答内容',
    whatIsSent: (email?: string) =>
      `只会发送以下内容，并附上${email ? ` ${email} ` : '此浏览器的随机标识'}和时间。管理员会看到它，并可据此编写测试。`,
    send: '发送',
  },
});
