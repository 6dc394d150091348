import assert from 'node:assert';
import { Redis } from 'ioredis';
import { startRedis } from '../../e2e/servers/redis';
import { Visitor } from '../../e2e/support/visitor';
import { answer, toDeltas } from '../harness/content';
import { pace, writerFor } from '../harness/model';
import { withProduct } from '../harness/side';
import type { Workload } from '../harness/workload';

export const redisCommands: Workload = {
  runs: { product: 1 },
  async measure() {
    const redis = await startRedis();
    const client = new Redis(redis.url);
    const processed = async () =>
      Number(/total_commands_processed:(\d+)/.exec(await client.info('stats'))?.[1]);
    try {
      const value = await withProduct({ REDIS_URL: redis.url }, async (side) => {
        const visitor = new Visitor(side.pageUrl);
        await visitor.turn('Hello', { resumable: true });
        const { text } = answer(1000);
        side.model.answer = async (exchange) => {
          await pace(toDeltas(text), 50, writerFor(exchange, 'answer'));
          exchange.finish();
        };
        const before = await processed();
        assert.equal((await visitor.turn('Go on', { resumable: true })).text, text);
        return (await processed()) - before;
      });
      return [
        { label: 'Redis commands for a 20 s answer', value, unit: '', target: { atMost: 100 } },
      ];
    } finally {
      client.disconnect();
      await redis.stop();
    }
  },
};
