import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { askWithBody } from '@/e2e/servers/infly-client';

const weather = (input) => ({ name: 'get_weather', input });

/** Raw responses of SmolLM2-1.7B-Instruct, served by llama.cpp. */
test.each([
  [
    'escaped-arguments',
    [weather({ location: '世界海', unit: 'f', english_name: 'Shanghai, Bianjiang River' })],
    '',
  ],
  [
    'two-calls',
    [
      weather({ location: '上海徐汇滨江', unit: 'c', english_name: 'Shanghai' }),
      { name: 'get_time', input: { timezone: 'Asia/Shanghai' } },
    ],
    '',
  ],
  [
    'answer',
    [],
    'The weather in Shanghai, Bianjiang River, is currently clear with a temperature of 17°F.',
  ],
])('a real model’s %s', async (name, inputs, text) => {
  const result = await askWithBody([readFileSync(`e2e/fixtures/smollm2/${name}.sse`)]);
  expect(result).toMatchObject({ inputs, text, finish: 'stop', repairs: [] });
  expect(result.all('usage')).toHaveLength(1);
});
