import { describe, expect, onTestFinished, test } from 'vitest';
import { ask } from '@/e2e/servers/infly-client';
import { NATIVE_KEY, NATIVE_PROVIDERS, startNativeProvider } from '@/e2e/servers/native-providers';

describe.each(Object.keys(NATIVE_PROVIDERS))('%s', (type) => {
  async function askNative(write, endpoint = {}) {
    const service = await startNativeProvider(type, write);
    onTestFinished(service.close);
    return {
      ...service,
      ...(await ask({ model: service.model, endpoint: { ...service.provider, ...endpoint } })),
    };
  }

  test('gives its call and usage, and shows its request without the key', async () => {
    const { inputs, all } = await askNative();
    expect(inputs).toEqual([{ name: 'get_time', input: { timezone: 'Asia/Tokyo' } }]);
    expect(all('usage')).toEqual([{ type: 'usage', inputTokens: 180, outputTokens: 24 }]);
    expect(all('request')).toHaveLength(1);
    expect(JSON.stringify(all('request'))).not.toContain(NATIVE_KEY);
  });

  test('has a wrong key named', async () => {
    expect((await askNative(undefined, { apiKey: 'wrong-key' })).error.code).toBe('bad-key');
  });

  test('hands out no call after a frame that can’t be read', async () => {
    const { error, calls } = await askNative((frame) => frame.replace('Tokyo', '"Tokyo'));
    expect([error.code, calls]).toEqual(['response-corrupt', []]);
  });

  test('hands out no call from a response that never ends properly', async () => {
    const ending = /response\.completed|message_(delta|stop)|"type":"finish"/;
    const { error, calls } = await askNative((frame) =>
      ending.test(frame) ? '' : frame.replace(',"finishReason":"STOP"', ''),
    );
    expect([Boolean(error), calls]).toEqual([true, []]);
  });
});
