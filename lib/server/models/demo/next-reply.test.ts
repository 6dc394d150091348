import { expect, test } from 'vitest';
import { nextReply } from './next-reply';

const tools = ['get_weather', 'get_time'].map((name) => ({ function: { name } }));
const asked = (questions) => questions.split(' → ').map((content) => ({ role: 'user', content }));

test.each([
  ['上海徐汇滨江今天天气怎么样?', '上海徐汇滨江 c'],
  ['请帮我查一下浙江省杭州市西湖区明天会不会下雨', '浙江省杭州市西湖区 c'],
  ['对比一下北京、呼和浩特和成都的天气', '北京 c; 呼和浩特 c; 成都 c'],
  ['上海南京路天气', '上海南京路 c'],
  ['北京明天会下雨吗', '北京 c'],
  ['Weather in Paris', 'Paris c'],
  ['Weather in Paris → and tomorrow?', 'Paris c'],
  ['上海浦东和广州的天气', '上海浦东 c; 广州 c'],
  ['Do I need an umbrella in Rio de Janeiro?', 'Rio de Janeiro c'],
  ['上海天气 → 用华氏度 → 那杭州呢', '杭州 f'],
  ['现在几点？', ''],
  ['乌鲁木齐现在几点', 'Asia/Shanghai'],
  ['义乌现在几点', 'Asia/Shanghai'],
  ["What's the weather like in Ouagadougou?", 'Ouagadougou c'],
  ['weather in san luis obispo in fahrenheit', 'san luis obispo f'],
  ['Tromsø weather', 'Tromsø c'],
  [
    'Will it rain in Paris, France, New York and Portland, Maine?',
    'Paris, France c; New York c; Portland, Maine c',
  ],
  ['What time is it in America/Los_Angeles?', 'America/Los_Angeles'],
  ['上海天气 → 那北京呢', '北京 c'],
  ['上海天气 → 那北京呢 → 明天呢？', '北京 c'],
  ['巴黎天气 → 现在几点', ''],
  ['Weather in Paris in Fahrenheit → and London?', 'London f'],
  ['Weather in Paris → what about timbuktu', 'timbuktu c'],
  ['What time is it in Tokyo? → How about Berlin?', 'Europe/Berlin'],
])('%s calls for %s', async (questions, expected) => {
  const { calls } = await nextReply({ messages: asked(questions), tools });
  expect(calls).not.toEqual([]);
  expect(calls.map(({ input }) => Object.values(input).join(' ')).join('; ')).toBe(expected);
});

test.each([
  ['Hello', 'I’m a script'],
  ['What is the time complexity of quicksort?', 'I’m a script'],
  ['Write a poem about rain', 'I’m a script'],
  ['Weather in Paris → and who are you?', 'I’m a script'],
  ['上海天气 → 那你呢', '演示脚本'],
  ['上海天气 → 用 Python 实现快速排序', '演示脚本'],
  ['上海天气 → 今天吃什么', '演示脚本'],
  ['上海有什么好吃的', 'INF_OPENAPI_API_KEY'],
  ['今天天气怎么样', '演示脚本'],
  ['What time is it in Narnia?', 'I’m a script'],
])('%s is answered with "%s"', async (questions, expected) => {
  expect(await nextReply({ messages: asked(questions), tools })).toEqual({
    text: expect.stringContaining(expected),
    calls: [],
    atOnce: true,
  });
});

test('calls no tool that the request does not offer', async () => {
  const reply = await nextReply({ messages: asked('上海天气'), tools: tools.slice(1) });
  expect(reply).toEqual({ text: expect.stringContaining('get_weather'), calls: [] });
});

const summary = (place, temperature) =>
  JSON.stringify({
    source: 'Open-Meteo',
    place,
    unit: '°C',
    now: { weather: 'Fog', temperature, feels_like: null, humidity_percent: 9, wind_kmh: 1 },
    days: [
      ['2026-03-09', 'Fog', 1, 2, 3],
      ['2026-03-10', 'Heavy snow', -7, -4, 80],
    ],
  });

async function answer(question, ...results) {
  const messages = asked(question);
  const { calls } = await nextReply({ messages, tools });
  const tool_calls = calls.map(({ name, input }, index) => ({
    id: `call-${index}`,
    function: { name, arguments: JSON.stringify(input) },
  }));
  const replies = results.map((content, index) => ({
    role: 'tool',
    tool_call_id: `call-${index}`,
    content,
  }));
  const turn = [...messages, { role: 'assistant', tool_calls }, ...replies];
  return (await nextReply({ messages: turn, tools })).text;
}

test('answers from the result, in the language of the question', async () => {
  expect(await answer('Oslo 天气', summary('Oslo, Norway', 41))).toContain(
    '雾，气温 **41°C**，体感 –',
  );
  expect(await answer('Weather in 奥斯陆 tomorrow', summary('Oslo', 41))).toContain(
    'Tue, Mar 10: **heavy snow, -7 to -4°C**',
  );
});

test('compares several places in a table, and reports those that failed', async () => {
  const text = await answer(
    'Weather in Oslo, Lima and Rome',
    summary('Oslo | *x*', 3),
    'The weather service could not be reached.',
    summary('Rome, Italy', 20),
  );
  expect(text).toContain('| Oslo \\| \\*x\\* | Fog | **3°C** |');
  expect(text).toContain('**Rome** is 17° warmer');
  expect(text).toContain('A call didn’t work');
  expect(text).not.toContain('sample');
});

test('a Chinese answer quotes no English error', async () => {
  const text = await answer('上海天气', 'The weather service could not be reached.');
  expect(text).toContain('没有成功');
  expect(text).not.toMatch(/[a-z]/i);
});
