import fc from 'fast-check';
import { expect, test } from 'vitest';
import { demoFetch } from './demo-fetch';
import { argumentFragments, textTokens } from './tokenize';

const ask = (options, signal) =>
  demoFetch('https://demo.invalid/v1/chat/completions', {
    method: 'POST',
    signal,
    body: JSON.stringify({
      messages: [{ role: 'user', content: '上海徐汇滨江今天天气怎么样?' }],
      tools: [{ type: 'function', function: { name: 'get_weather' } }],
      ...options,
    }),
  });

test('streams a call in the fragments that Infly sends, then its usage', async () => {
  const response = await ask({ stream: true, stream_options: { include_usage: true } });
  const events = (await response.text())
    .trim()
    .split('\n\n')
    .map((event) => event.slice('data: '.length));
  expect(events.pop()).toBe('[DONE]');

  const frames = events.map((event) => JSON.parse(event));
  const fragments = frames.flatMap(
    ({ choices }) => choices[0]?.delta.tool_calls?.[0].function.arguments ?? [],
  );
  expect(fragments).toEqual([
    '{"location": "',
    '上海',
    '徐',
    '汇',
    '滨江',
    '", "unit": "',
    'c',
    '"}',
  ]);
  expect(frames.at(-2).choices[0].finish_reason).toBe('tool_calls');
  expect(frames.at(-1).usage.completion_tokens).toBe(8);
});

test('offers prompts in one delta, so that nobody waits for a refusal', async () => {
  const response = await ask({ stream: true, messages: [{ role: 'user', content: 'Hello' }] });
  expect((await response.text()).match(/"content":"[^"]/g)).toHaveLength(1);
});

test('answers in one piece when not asked to stream', async () => {
  const { choices } = await (await ask()).json();
  expect(choices[0].message.tool_calls[0].function).toEqual({
    name: 'get_weather',
    arguments: '{"location": "上海徐汇滨江", "unit": "c"}',
  });
});

test('stops mid-stream when aborted', async () => {
  const stop = new AbortController();
  const response = await ask({ stream: true }, stop.signal);
  stop.abort();
  await expect(response.text()).rejects.toMatchObject({ name: 'AbortError' });
});

test('cutting loses nothing', () => {
  fc.assert(
    fc.property(
      fc.jsonValue({ stringUnit: 'binary' }),
      fc.string({ unit: 'binary' }),
      (value, text) => {
        expect(JSON.stringify(JSON.parse(argumentFragments({ value }).join('')))).toBe(
          JSON.stringify({ value }),
        );
        expect(textTokens(text).join('')).toBe(text);
      },
    ),
    { seed: 1 },
  );
});
