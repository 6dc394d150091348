import { expect, test } from 'vitest';
import { parseConfig } from './config';

const parse = (environment) => parseConfig({ TOOLS_CONFIG: '{}', ...environment });

test('limits are on by default, and blank values count as unset', () => {
  expect(parse({ INF_OPENAPI_API_KEY: ' ', RATE_LIMIT_PER_MINUTE: '' })).toMatchObject({
    INF_OPENAPI_API_KEY: undefined,
    PUBLIC_ACCESS: false,
    RATE_LIMIT_PER_MINUTE: 20,
    DAILY_BUDGET_CNY: 50,
  });
});

test('on Vercel, a public deployment with a key needs Redis', () => {
  const environment = { VERCEL: '1', PUBLIC_ACCESS: 'true', INF_OPENAPI_API_KEY: 'key' };
  expect(() => parse(environment)).toThrow(/REDIS_URL is needed/);
  expect(() => parse({ ...environment, REDIS_URL: 'rediss://redis.example.test' })).not.toThrow();
  expect(() => parse({ ...environment, INF_OPENAPI_API_KEY: '' })).not.toThrow();
});

test.each([
  ['One? | 二？', ['One?', '二？']],
  ['[VIP] Orders | [1] 退货', ['[VIP] Orders', '[1] 退货']],
  ['One\nTwo\n', ['One', 'Two']],
  ['["a|b", {"en": "Hi", "zh": "你好"}]', ['a|b', { en: 'Hi', zh: '你好' }]],
])('STARTER_PROMPTS=%s', (STARTER_PROMPTS, prompts) => {
  expect(parse({ STARTER_PROMPTS }).STARTER_PROMPTS).toEqual(prompts);
});

test('an accent is a colour and nothing else', () => {
  expect(parse({ ACCENT_COLOR: '0f766e' }).ACCENT_COLOR).toBe('#0f766e');
  expect(() => parse({ ACCENT_COLOR: '#fff; display: none' })).toThrow(
    /ACCENT_COLOR must be a hex/,
  );
});
