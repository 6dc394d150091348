import { expect, test, vi } from 'vitest';
import { callTool } from '@/e2e/support/call-tool';
import { DECLINED } from '@/lib/core/context/read-history';
import { STARTERS } from '@/lib/core/i18n/messages/starters';
import { listTools } from '@/lib/server/tools/registry';
import { demoMessages } from './language/demo-messages';
import { nextReply } from './next-reply';

/** Plays the script against the real tools. `review` stands for a person who edits or declines. */
async function converse(questions, review = (input) => input) {
  for (const name of ['INF_OPENAPI_API_KEY', 'WEATHER_SOURCE', 'FRANKFURTER_URL'])
    vi.stubEnv(name, '');
  const offered = await listTools();
  const tools = offered.map(({ spec }) => ({ function: spec }));
  const messages = [
    { role: 'system', content: 'Today is Tuesday, March 10, 2026.' },
    ...questions.split(' → ').map((content) => ({ role: 'user', content })),
  ];
  const made = [];
  for (;;) {
    const { text, calls } = await nextReply({ messages, tools });
    if (calls.length === 0) return { text, calls: made };
    for (const { name, input: written } of calls) {
      const input = review(written);
      const tool = offered.find(({ spec }) => spec.name === name);
      const result = input && (await callTool(tool, input)).forModel;
      const id = String(made.push({ name, input, result }));
      messages.push(
        {
          role: 'assistant',
          tool_calls: [{ id, function: { name, arguments: JSON.stringify(input ?? written) } }],
        },
        { role: 'tool', tool_call_id: id, content: input ? JSON.stringify(result) : DECLINED },
      );
    }
  }
}

const LOCALES = ['en', 'zh'];
const inChinese = (text) => /\p{Script=Han}/u.test(text);

test.each(STARTERS.flatMap(({ tool, prompt }) => LOCALES.map((locale) => [prompt[locale], tool])))(
  'the starter %s uses %s and is answered in its language',
  async (prompt, tool) => {
    const { text, calls } = await converse(prompt);
    expect(calls[0].name).toBe(tool);
    expect(inChinese(text)).toBe(inChinese(prompt));
    expect(text).not.toMatch(/undefined|NaN|script|脚本/);
  },
);

test.each(LOCALES.flatMap((locale) => demoMessages[locale].prompts))(
  'the script’s own suggestion %s works',
  async (prompt) => {
    expect((await converse(prompt)).calls).not.toEqual([]);
  },
);

test.each([
  ['What is 250,000 × (1 + 3.5%)^3?', 'exactly **277,179.46875**'],
  ['2480 的 17.5% 是多少？', '**434**'],
  ['10除以3等于几', '约等于 **3.33333333333333**'],
  ['1.5万美元是多少人民币', '15,000 USD 可兑换 **108,000.00 CNY**。这是示例汇率'],
  ['How many yen is $20?', '20 USD is **3,000 JPY**'],
  [
    'Chart the forecast: Q1 1,200, Q2 -40.5, 2027 300',
    '**1,200** (Q1) and the lowest is **-40.5** (Q2)',
  ],
  ['画个饼图：华东48%，华南31%，华北21%', '3 个数据点，最高为 **48**（华东）'],
  ['I have 2 cats and 3 dogs', 'I’m a script'],
  ['Why is 1 + 1 two?', 'I’m a script'],
])('%s is answered with %s', async (question, expected) => {
  expect((await converse(question)).text).toContain(expected);
});

test.each([
  [STARTERS[3].prompt.en, 'Product review|2026-03-11T15:00||Room 5'],
  [STARTERS[3].prompt.zh, '产品评审会|2026-03-11T15:00||5 号会议室'],
  ['Schedule a team lunch on Friday at noon', 'Team lunch|2026-03-13T12:00||'],
  ['Book a talk tomorrow from 3 pm to 4:30 pm', 'Talk|2026-03-11T15:00|2026-03-11T16:30|'],
  ['提醒我下周一上午九点半开周会', '开周会|2026-03-16T09:30||'],
  ['帮我安排明天晚上7点到晚上9点的聚餐', '聚餐|2026-03-11T19:00|2026-03-11T21:00|'],
  ['Schedule the offsite on 2030-05-04', 'Offsite|2030-05-04||'],
])('%s drafts %s', async (question, expected) => {
  const { calls } = await converse(question);
  expect(calls.map(({ input }) => Object.values(input).join('|'))).toEqual([expected]);
});

test.each([
  [STARTERS[2].prompt.en, 'Revenue', '$M'],
  [STARTERS[2].prompt.zh, '营收', '万元'],
  ['把销量画成饼图：华东 48%，华南 52%', '销量', '%'],
])('%s is titled %s, in %s', async (question, title, unit) => {
  expect((await converse(question)).calls[0].input).toMatchObject({ title, unit });
});

test('the answer reports an edit as it ran, and a denial as nothing done', async () => {
  const { en } = STARTERS[3].prompt;
  expect((await converse(en)).text).not.toContain('your changes');
  const edited = await converse(en, (input) => ({
    ...input,
    title: 'Launch',
    start: '2026-03-11T09:00',
  }));
  expect(edited.text).toMatch(/your changes. \*\*Launch\*\* is set for Wed, Mar 11, 2026 9:00/);
  expect((await converse(en, () => undefined)).text).toContain('nothing was done');
});

test.each([STARTERS[1].prompt.en, STARTERS[1].prompt.zh, '北京、上海和广州的天气 → 画成图表'])(
  '%s charts the results of three weather calls',
  async (question) => {
    const { calls } = await converse(question);
    expect(calls.map(({ name }) => name)).toEqual([
      ...Array(3).fill('get_weather'),
      'create_chart',
    ]);
    const { unit, points } = calls[3].input;
    expect(unit).toMatch(/sample data|示例数据/);
    for (const { result } of calls.slice(0, 3)) {
      const own = points.filter(({ series }) => result.place.startsWith(series));
      expect(own.map(({ value }) => value).join()).toBe(result.days.map((day) => day[3]).join());
    }
  },
);

test.each([
  ['一万块人民币换成日元是多少', '10000|CNY|JPY'],
  ['三千美元换人民币', '3000|USD|CNY'],
  ['两百欧元是多少人民币', '200|EUR|CNY'],
  ['两万五日元合多少美元', '25000|JPY|USD'],
  ['五百块钱能换多少泰铢', '500|CNY|THB'],
  ['convert 100 bucks to euros', '100|USD|EUR'],
  ['£2.5k in dollars', '2500|GBP|USD'],
  ['三百五十乘以十二', '350×12'],
  ['1.5万除以三等于几', '15000÷3'],
  ['两百的百分之十五是多少', '200×15%'],
  ['三百块打八折是多少钱', '300×0.8'],
  ['一百减去三十七', '100-37'],
  ['十二的平方', '12^2'],
  ['what is 15% off 80', '80 - 15%'],
  ["What's the square root of 144?", '√144'],
  ['what is 20 percent of 350', '20% of 350'],
  ['成都明天穿什么', '成都|c'],
  ['What should I wear in Oslo tomorrow?', 'Oslo|c'],
  ['Do I need a coat in Berlin?', 'Berlin|c'],
  ['三亚现在几点', 'Asia/Shanghai'],
])('%s sends %s', async (question, expected) => {
  const { calls } = await converse(question);
  expect(calls.map(({ input }) => Object.values(input).join('|'))).toEqual([expected]);
});

test.each([
  ['做个饼图：房租3000，吃饭2000，交通500', '房租 3000, 吃饭 2000, 交通 500', undefined],
  ['画个柱状图：房租 三千，吃饭 两千五，旅行1.2万', '房租 3000, 吃饭 2500, 旅行 12000', undefined],
  ['bar chart: Q1 10, Q2 2k', 'Q1 10, Q2 2000', undefined],
])('%s charts %s', async (question, expected, unit) => {
  const { input } = (await converse(question)).calls[0];
  expect(input.points.map(({ label, value }) => `${label} ${value}`).join(', ')).toBe(expected);
  expect(input.unit).toBe(unit);
});

test.each([
  'If it is 9am in London what time is it in Tokyo?',
  '北京下午三点是纽约几点',
  '明天星期几',
  'What time does the bank open?',
  '几百美元换人民币',
  '三四百欧元是多少人民币',
  '一百多美元是多少人民币',
  'two hundred dollars in euros',
  'Convert $5m to euros',
  '100 dollars to euros on 2024-01-05',
  '十几乘以三',
  '100 euros to mexican dollars',
  '我昨天三点开会迟到了',
  '会议室在3点空着',
  'Schedule a meeting tomorrow at three',
  '10:30 + 45',
  '做个饼图 房租三四千 吃饭2000',
  '北京昨天天气怎么样',
  'Weather in Rome in July',
  '提醒我两小时后开会',
  '每周一上午十点开会',
  '帮我安排下个月5号下午3点的评审',
  'Schedule a review next week at 3 pm',
  'Schedule a call tomorrow at 3 pm EST',
  'Schedule a party tomorrow from 9 pm to 1 am',
  'Schedule a 30-minute call tomorrow at 3 pm',
  'Schedule a visit tomorrow at 10 Downing Street',
  'Schedule a half hour call tomorrow at 3 pm',
  'Schedule a call tomorrow at 7',
  'Schedule a call on Tuesday at 3 pm',
  'Schedule a meeting',
  '帮我安排明天晚上12点的发布',
  '帮我安排明天下午三点一刻的面试',
  '100打10折',
  '.5 dollars in yuan',
  '2024-01-05',
  '上海空气质量怎么样',
  '上海的天气和空气质量',
  '上海空气质量和天气',
  'Weather in Narnia',
  'Weather in London tomorrow, then chart it',
  'Chart sales: Jan 1, Feb lots, Mar 3',
  'Chart sales: Jan 1 200, Feb .5',
  'Chart sales as a pie: Jan 1, Feb 2',
])('%s is partly unreadable, so it offers prompts instead', async (question) => {
  expect(await converse(question)).toEqual({
    text: expect.stringMatching(/(script|脚本).*\n\n- \[.+\]\(#ask\)/),
    calls: [],
  });
});
