import type { Localized } from '../locale';

/** What the scripted model can answer about the sample company. */
export const STORY_PROMPTS = {
  revenue: { en: 'How has revenue grown over six months?', zh: '最近半年的营收增长如何？' },
  cause: { en: 'Why did refunds jump last month?', zh: '上个月退款为什么激增？' },
  customers: { en: 'Which customers are we about to lose?', zh: '哪些客户快要流失了？' },
  refund: { en: 'Refund the largest open damage claim', zh: '给金额最大的破损索赔办理退款' },
  refundAll: { en: 'Refund all open damage claims', zh: '给所有待处理的破损索赔退款' },
  latest: { en: 'Show the latest refunds', zh: '看看最近的退款记录' },
};

export const STORY_STARTERS = (['revenue', 'cause', 'customers', 'refund'] as const).map(
  (topic) => ({ topic, prompt: STORY_PROMPTS[topic] }),
);

export const sourceStarters = (source: string): Localized[] => [
  { en: `What can you tell me from ${source}?`, zh: `你能从 ${source} 查到什么？` },
  { en: `Summarise what is new in ${source}`, zh: `总结一下 ${source} 的最新情况` },
];

/** Prompts for the empty chat. Each shows off the tool that it names. */
export const STARTERS: { tool: string; prompt: Localized }[] = [
  {
    tool: 'get_weather',
    prompt: { en: 'What’s the weather in Shanghai today?', zh: '上海徐汇滨江今天天气怎么样？' },
  },
  {
    tool: 'get_weather',
    prompt: {
      en: 'Compare the weather in Beijing, London and Sydney, then chart it',
      zh: '比较北京、上海和广州的天气并画图',
    },
  },
  {
    tool: 'create_chart',
    prompt: {
      en: 'Chart revenue ($M): Jan 12, Feb 15, Mar 14, Apr 19, May 23, Jun 31',
      zh: '画出营收柱状图（万元）：Q1 860，Q2 1120，Q3 1380，Q4 1950',
    },
  },
  {
    tool: 'create_calendar_event',
    prompt: {
      en: 'Schedule a product review tomorrow at 3 pm in Room 5',
      zh: '帮我安排明天下午 3 点的产品评审会，地点在 5 号会议室',
    },
  },
  {
    tool: 'convert_currency',
    prompt: { en: 'How much is 2,500 US dollars in yuan?', zh: '2500 美元能换多少人民币？' },
  },
  {
    tool: 'calculate',
    prompt: { en: 'What is 250,000 × (1 + 3.5%)^3?', zh: '算一下 250,000 × (1 + 3.5%)^3' },
  },
];
