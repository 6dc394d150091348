import { expect, test } from 'vitest';
import { readPoints } from '@/components/tool-views/chart/read-points';
import { LiveJson } from '@/lib/client/reply/live-json';
import { createChart } from './create-chart';
import { toCsv } from './to-csv';

const valued = (values) => values.map((value) => ({ label: 'a', value }));

test('at every character, only whole points are read', () => {
  const points = [
    { label: '一月', value: 12000, series: '华东' },
    { label: '二月', value: -3.5e-7, series: '' },
  ];
  const json = new LiveJson();
  const counts = new Set();
  for (const character of JSON.stringify(points)) {
    const read = readPoints(json.write(character).root);
    expect(read).toEqual(points.slice(0, read.length));
    counts.add(read.length);
  }
  expect([...counts]).toEqual([0, 1, 2]);
});

test('what can’t be plotted is left out, and no more than the limit is read', () => {
  const odd = '[null, 1, {"value": "2"}, {"value": 1e999}, {"label": {}, "value": 3}]';
  expect(readPoints(new LiveJson().write(odd).root)).toEqual([{ label: '', value: 3, series: '' }]);
  const many = JSON.stringify(valued(Array(5000).fill(1)));
  expect(readPoints(new LiveJson().write(many).root)).toHaveLength(200);
});

test.each([
  ['bar', [{ label: 2026, value: -1, series: null }], true],
  ['line', valued([0, 0]), true],
  ['bar', [], false],
  ['bar', valued([1e31]), false],
  ['pie', valued([1, -1]), false],
  ['pie', valued([0, 0]), false],
  ['pie', valued(Array(11).fill(1)), false],
])('a %s of %j is accepted: %s', (type, points, ok) => {
  expect(createChart.check({ type, title: 'T', points }).ok).toBe(ok);
});

test('a year with a gap is drawn whole as a line, and refused as bars', async () => {
  const rows = Array.from({ length: 365 }, (_, day) => [`${day}`, day === 9 ? null : day]);
  const query = async () => ({ columns: [{ name: 'day' }, { name: 'sales' }], rows });
  const draw = (type) => createChart.check({ type, title: 'Sales', sql: 'from t1' }).run({ query });
  expect((await draw('line')).output.queried).toHaveLength(364);
  await expect(draw('bar')).rejects.toThrow('not 364');
});

test('the CSV has a column for each series, numbers as numbers and formulas as text', () => {
  const points = [
    { label: '华东, "A"', value: -1.5, series: '2025' },
    { label: '华东, "A"', value: 0, series: '@x' },
    { label: '=1+1', value: 3, series: '@x' },
  ];
  expect(toCsv({ points, unit: '万元' }, { label: '名称', value: '数值' })).toBe(
    `\ufeff"名称","2025 (万元)","'@x (万元)"\r\n"华东, ""A""",-1.5,0\r\n"'=1+1",,3\r\n`,
  );
});
