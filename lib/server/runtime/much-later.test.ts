import { AsyncLocalStorage } from 'node:async_hooks';
import { expect, test } from 'vitest';
import { muchLater } from './much-later';

test('its timer holds nothing of the request that set it', async () => {
  const request = new AsyncLocalStorage();
  const held = await request.run(
    'request',
    () => new Promise((resolve) => muchLater(() => resolve(request.getStore()), 1)),
  );
  expect(held).toBeUndefined();
});
