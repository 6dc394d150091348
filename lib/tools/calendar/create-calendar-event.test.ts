import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { callTool } from '@/e2e/support/call-tool';
import { createCalendarEvent } from './create-calendar-event';
import { toIcs } from './to-ics';

async function create(input, timeZone = 'Asia/Shanghai') {
  const { output } = await callTool(createCalendarEvent, { title: '评审', ...input }, timeZone);
  const file = toIcs(output);
  const events = new ICAL.Component(ICAL.parse(file)).getAllSubcomponents('vevent');
  expect(events).toHaveLength(1);
  return { file, event: new ICAL.Event(events[0]) };
}

test.each([
  [{ start: '2026-03-09T15:00' }, '2026-03-09T07:00:00Z', '2026-03-09T08:00:00Z'],
  [
    { start: '2026/3/9 9：30', end: '2026-03-09 10:00', notes: null },
    '2026-03-09T01:30:00Z',
    '2026-03-09T02:00:00Z',
  ],
  [{ start: '2026-03-09T15:00:00-05:00' }, '2026-03-09T20:00:00Z', '2026-03-09T21:00:00Z'],
  [
    { start: '2026-03-08T01:00', end: '2026-03-08T04:00', timezone: 'America/New_York' },
    '2026-03-08T06:00:00Z',
    '2026-03-08T08:00:00Z',
  ],
  [{ start: '2026-12-31' }, '2026-12-31', '2027-01-01'],
  [{ start: '2026-10-01', end: '2026-10-07' }, '2026-10-01', '2026-10-08'],
])('%o runs from %s to %s', async (input, start, end) => {
  const { event } = await create(input);
  expect([String(event.startDate), String(event.endDate)]).toEqual([start, end]);
});

test('text comes back from a real parser as it was, in lines of at most 75 bytes', async () => {
  const title = `${'季度评审😀'.repeat(20)}; a, b \\n`;
  const notes = 'One\nEND:VEVENT\nBEGIN:VEVENT';
  const { file, event } = await create({ title, notes, location: '3 楼, A', start: '2026-03-09' });
  expect([event.summary, event.description, event.location]).toEqual([title, notes, '3 楼, A']);
  for (const line of file.split('\r\n')) {
    expect(Buffer.byteLength(line)).toBeLessThanOrEqual(75);
    expect(line.isWellFormed()).toBe(true);
  }
});

test.each([
  { start: 'tomorrow', end: '2026-03-09' },
  { start: '2026-02-30' },
  { start: '2026-03-09T25:00' },
  { start: '2026-03-09T15:00', end: '2026-03-09T15:00' },
  { start: '2026-03-09', end: '2026-03-08' },
  { start: '2026-03-09', end: '2026-03-09T15:00' },
  { start: '2026-03-09T15:00', timezone: 'Mars/Olympus' },
])('%o is refused before anyone is asked', (input) => {
  expect(createCalendarEvent.check({ title: 'A', ...input })).toEqual({
    ok: false,
    issues: expect.stringContaining('must'),
  });
});

test.each([
  [{ start: '2026-03-08T02:30' }, 'time-skipped'],
  [{ start: '2026-03-09T15:00', end: '2026-03-09T16:00Z' }, 'ends-before-start'],
])('%o fails in New York as %s', async (input, code) => {
  await expect(create(input, 'America/New_York')).rejects.toMatchObject({ code });
});
