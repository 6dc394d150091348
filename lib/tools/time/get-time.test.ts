import { afterAll, expect, test, vi } from 'vitest';
import { getTime } from './get-time';

vi.setSystemTime('2026-07-01T18:45:10.900Z');
afterAll(() => vi.useRealTimers());

const run = (input) => getTime.check(input).run({ timeZone: 'Asia/Shanghai' });

test.each([{}, { timezone: null }, { timezone: '' }, { timezone: 'Asia/Beijing' }])(
  '%j is the time in Shanghai, for a visitor there',
  async (input) => {
    expect((await run(input)).forModel).toEqual({
      timezone: 'Asia/Shanghai',
      local_time: '2026-07-02T02:45:10',
      weekday: 'Thursday',
      utc_offset: 'UTC+8',
    });
  },
);

test.each([
  ['America/New York', '2026-07-01T14:45:10', 'UTC-4'],
  ['Asia/Kathmandu', '2026-07-02T00:30:10', 'UTC+5:45'],
  ['America/St_Johns', '2026-07-01T16:15:10', 'UTC-2:30'],
])('%s is at %s, %s', async (timezone, local_time, utc_offset) => {
  expect((await run({ timezone })).forModel).toMatchObject({ local_time, utc_offset });
});

test('an unknown zone is an error that names it', async () => {
  await expect(run({ timezone: 'Mars/Olympus' })).rejects.toThrow('Mars/Olympus');
});
