import { redisHealth } from '@/lib/server/state/shared-state';
import type { Check } from './check';

const subject = 'Redis';

export const redisCheck: Check = {
  subject,
  async *run() {
    const health = await redisHealth();
    if (health === 'up') yield { status: 'ok', subject, detail: 'It answered.' };
    if (health === 'down') {
      const fix = 'Check the host and password in REDIS_URL. Hosted Redis often needs rediss://.';
      yield { status: 'fail', subject, detail: 'It did not answer.', fix };
    }
  },
};
