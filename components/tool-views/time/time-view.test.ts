import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { readClock } from '@/lib/tools/time/read-clock';
import TimeView from './time-view';
import { zoneName } from './zone-name';

vi.mock('@/components/locale', () => ({ useLocale: () => 'zh', useMessages: ({ zh }) => zh }));

const winter = new Date('2026-01-01T23:41:00Z');

test('the Chinese card names the zone, keeps its id, and spaces the visitor’s time', () => {
  const visitor = readClock('Asia/Shanghai', winter);
  const output = { ...readClock('America/New_York', winter), visitor };
  const html = renderToStaticMarkup(createElement(TimeView, { output }));
  expect(html).toContain('北美东部标准时间');
  expect(html).toContain('America/New_York · UTC-5');
  expect(html).toContain('你那里是周五 07:41');
});

test('a zone is named as it was when read, or by its id if it is unknown here', () => {
  const summer = readClock('America/New_York', new Date('2026-07-01'));
  expect(zoneName(summer, 'en')).toBe('Eastern Daylight Time');
  expect(zoneName({ ...summer, timeZone: 'Mars/Gale' }, 'en')).toBe('Mars/Gale');
});
