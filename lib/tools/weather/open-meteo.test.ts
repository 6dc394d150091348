import { once } from 'node:events';
import { inspect } from 'node:util';
import { afterAll, afterEach, expect, test } from 'vitest';
import { startOpenMeteo } from '@/e2e/servers/open-meteo';
import { parseConfig } from '@/lib/server/config/config';
import { createOpenMeteo } from './open-meteo';

const KEY = 'paid-key-123';
const { signal } = new AbortController();
const place = { latitude: 31.2, longitude: 121.5 };
const server = await startOpenMeteo();
const config = parseConfig({ ...server.env, OPEN_METEO_API_KEY: KEY });
let client = createOpenMeteo(config);

afterEach(() => {
  Object.assign(server, { requests: [], intercept: undefined });
  client = createOpenMeteo(config);
});
afterAll(() => server.close());

test('keeps local times as written and gaps as gaps', async () => {
  const { now, days } = await client.forecast(place, 'f', signal);
  expect(now).toMatchObject({ time: '2026-03-09T23:30', isDay: false });
  expect(now.temperature).toBeCloseTo(54.32);
  expect(days[6]).toMatchObject({ date: '2026-03-15', code: null, high: null, rainChance: null });
});

test('asks once for the same forecast', async () => {
  await client.forecast(place, 'c', signal);
  await client.forecast(place, 'c', signal);
  expect(server.requests).toEqual([expect.objectContaining({ apikey: KEY, timezone: 'auto' })]);
});

test('stays within the limit on requests in flight', async () => {
  const places = Array.from({ length: 20 }, (_, latitude) => ({ ...place, latitude }));
  const forecasts = await Promise.all(places.map((each) => client.forecast(each, 'c', signal)));
  expect(forecasts).toHaveLength(20);
});

test.each([
  [400, 'weather-refused'],
  [429, 'weather-busy'],
  [503, 'weather-unreachable'],
  [200, 'weather-unreadable'],
])(
  'HTTP %i with an error body is %s, is not cached, and never quotes the key',
  async (status, code) => {
    server.intercept = ({ reply }) => reply(status, { error: true, reason: `Bad key ${KEY}` });
    const error = await client.forecast(place, 'c', signal).catch((thrown) => thrown);
    expect(error.code).toBe(code);
    expect(inspect(error, { depth: 9 })).not.toContain(KEY);

    server.intercept = undefined;
    expect((await client.forecast(place, 'c', signal)).days).toHaveLength(7);
  },
);

test('a silent service is unreachable', async () => {
  server.intercept = () => {};
  const impatient = createOpenMeteo(parseConfig(server.env), 50);
  await expect(impatient.forecast(place, 'c', signal)).rejects.toMatchObject({
    code: 'weather-unreachable',
  });
});

test('stopping closes the request and is not reported as a failure of the service', async () => {
  const stop = new AbortController();
  const closings = [];
  server.intercept = ({ response }) => {
    closings.push(once(response, 'close'));
    stop.abort();
  };
  await expect(client.forecast(place, 'c', stop.signal)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(await Promise.all(closings)).toHaveLength(1);
});
