import { errorTable } from './app-error';

export const limitError = errorTable({
  'rate-limit': {
    status: 429,
    en: [
      'You have reached the limit of {limit} messages a minute.',
      'Try again in {seconds} seconds.',
    ],
    zh: ['你已达到每分钟 {limit} 条消息的上限。', '请在 {seconds} 秒后重试。'],
  },
  'shared-rate-limit': {
    status: 429,
    en: [
      'You and other visitors have reached a shared limit of {limit} messages a minute.',
      'Try again in {seconds} seconds.',
    ],
    zh: ['你和其他访客已达到每分钟共 {limit} 条消息的上限。', '请在 {seconds} 秒后重试。'],
  },
  'budget-spent': {
    status: 429,
    en: [
      'This chat has used up its budget for today.',
      'Come back after midnight in Shanghai, in {hours} h {minutes} min.',
    ],
    zh: ['本应用今日的预算已用完。', '请在北京时间零点后再来，还有 {hours} 小时 {minutes} 分钟。'],
  },
  'budget-held': {
    status: 429,
    en: [
      'The rest of today’s budget is held by answers that are being written.',
      'Retry in a moment, when they have finished.',
    ],
    zh: ['今日剩余的预算正被进行中的回答占用。', '请等它们结束后重试。'],
  },
  'budget-too-small': {
    status: 429,
    en: [
      'This request could cost ¥{cost}, which is more than the daily budget of ¥{budget}.',
      'Choose a cheaper model, or ask the owner to raise DAILY_BUDGET_CNY.',
    ],
    zh: [
      '这次请求最多可能花费 ¥{cost}，超过了每日 ¥{budget} 的预算。',
      '请换一个更便宜的模型，或请管理员调高 DAILY_BUDGET_CNY。',
    ],
  },
  'time-limit': {
    en: [
      'This answer reached the time limit of {seconds} seconds.',
      'Retry to go on from the last finished step.',
    ],
    zh: ['这次回答已达到 {seconds} 秒的时间上限。', '点击重试，可从已完成的步骤继续。'],
  },
  'shutting-down': {
    status: 503,
    en: ['The server is shutting down or restarting.', 'Retry in a moment.'],
    zh: ['服务器正在关闭或重启。', '请稍后重试。'],
  },
});
