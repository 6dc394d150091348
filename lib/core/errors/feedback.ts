import { errorTable } from './app-error';

export const feedbackError = errorTable({
  'feedback-too-large': {
    status: 413,
    en: [
      'This feedback is over {kilobytes} kB.',
      'Leave out the earlier questions or the calls, and send it again.',
    ],
    zh: ['这条反馈超过了 {kilobytes} kB。', '请取消勾选之前的提问或工具调用，然后重新发送。'],
  },
});
