import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { startRedis } from '@/e2e/servers/redis';
import { connectRedisState } from './redis-state';

test.each([
  ['was closed', (socket) => socket.destroy()],
  ['has gone silent', (socket) => socket.unpipe()],
])('an approval is taken once although the socket %s', async (_, spoil) => {
  const redis = await startRedis();
  const sockets = [];
  const proxy = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    socket.pipe(connect(redis.port, '127.0.0.1').on('error', () => {})).pipe(socket);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => Promise.all([proxy.close(), redis.stop()]));

  const state = await connectRedisState(`redis://127.0.0.1:${proxy.address().port}`);
  await state.set('approval', 'refund', 60_000);
  spoil(sockets[0]);
  expect([await state.take('approval'), await state.take('approval')]).toEqual([
    'refund',
    undefined,
  ]);
});
