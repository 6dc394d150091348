import { expect, test } from 'vitest';
import { locateOffline } from './places/locate-offline';
import { worldCities } from './places/world-cities';
import { sampleWeather } from './sample-weather';

const sample = async (location, date, unit = 'c') =>
  sampleWeather(await locateOffline(location), unit, new Date(`${date}T04:00Z`));

test.each([
  ['哈尔滨', '2026-01-15', -25, -5],
  ['上海', '2026-07-15', 26, 38],
  ['浙江义乌', '2026-01-15', 2, 15],
  ['London', '2026-01-15', 2, 13],
  ['Sydney', '2026-01-15', 21, 33],
  ['Singapore', '2026-01-15', 26, 36],
])('%s on %s has a high between %i and %i', async (location, date, least, most) => {
  const { days } = await sample(location, date);
  expect(days[0].high).toBeGreaterThanOrEqual(least);
  expect(days[0].high).toBeLessThanOrEqual(most);
});

test('a day has the same weather whenever and however it is asked for', async () => {
  const [monday, tuesday] = [
    await sample('上海', '2026-03-09'),
    await sample('Shanghai', '2026-03-10'),
  ];
  expect(monday.days.slice(1)).toEqual(tuesday.days.slice(0, -1));
});

test('the listed world cities can be placed offline, but for one that the offline list lacks', async () => {
  const names = [...worldCities.keys()];
  const places = await Promise.all(names.map(locateOffline));
  expect(names.filter((_, index) => !places[index]?.timeZone)).toEqual(['奈良']);
});
