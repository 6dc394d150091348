import { errorTable } from '@/lib/core/errors/app-error';

export const currencyError = errorTable({
  'unknown-currency': {
    en: [
      'The rate service can’t convert {from} to {to}.',
      'Use ISO currency codes, such as USD and CNY.',
    ],
    zh: ['汇率服务无法将 {from} 换算为 {to}。', '请使用 ISO 货币代码，例如 USD、CNY。'],
  },
  'no-rate': {
    en: ['No rate from {from} to {to} was published for that day.', 'Try another date.'],
    zh: ['当天没有发布 {from} 兑 {to} 的汇率。', '请换一个日期。'],
  },
  'no-sample-rate': {
    en: [
      'The sample rates have no dates, and cover only {codes}.',
      'Real rates come with an API key for the model.',
    ],
    zh: ['示例汇率不分日期，且只包含 {codes}。', '配置模型的 API 密钥后即可使用真实汇率。'],
  },
  'rates-unreachable': {
    en: ['The rate service could not be reached.', 'Try again in a moment.'],
    zh: ['无法连接汇率服务。', '请稍后重试。'],
  },
  'rates-unreadable': {
    en: ['The rate service sent a reply that could not be read.', 'Try again in a moment.'],
    zh: ['汇率服务返回的内容无法解析。', '请稍后重试。'],
  },
});
