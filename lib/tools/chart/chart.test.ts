import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tabulate } from './chart';

const axisOf = (series) =>
  tabulate(
    series.flatMap((labels, index) =>
      labels.map((label) => ({ label, value: 1, series: `${index}` })),
    ),
  ).rows.map(({ label }) => label);

test.each([
  ['Mar Apr | Jan Feb Mar Apr', 'Jan Feb Mar Apr'],
  ['Jan Mar | Jan Feb Mar', 'Jan Feb Mar'],
  ['2025 2026 | 2022 2023', '2022 2023 2025 2026'],
  ['2026 2025 | 2025 2024', '2026 2025 2024'],
  ['Q3 Q4 | Q1 Q2', 'Q3 Q4 Q1 Q2'],
  ['A B C | C B A', 'A B C'],
  ['Mon Tue Mon', 'Mon Tue Mon'],
])('the series %s have the axis %s', (series, axis) => {
  expect(axisOf(series.split(' | ').map((labels) => labels.split(' '))).join(' ')).toBe(axis);
});

test('the axis keeps the order of every series', () => {
  const months = fc.subarray('Jan Feb Mar Apr May Jun Jul Aug'.split(' '));
  fc.assert(
    fc.property(fc.array(months, { maxLength: 6 }), (series) => {
      const axis = axisOf(series);
      for (const own of series) expect(axis.filter((label) => own.includes(label))).toEqual(own);
    }),
    { seed: 1 },
  );
});
