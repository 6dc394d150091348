import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { makeTable } from '@/lib/core/data/reading/make-table';
import { writeCsv } from '@/lib/core/data/write-csv';
import { filterRows, pickRows, sortRows } from './arrange-rows';
import { showColumn } from './show-column';
import { writeXlsx } from './write-xlsx';

const tableOf = (columns) =>
  makeTable(Object.entries(columns).map(([name, cells]) => ({ name, cells })));

function sorted(cells, direction = 'ascending', locale = 'en') {
  const table = tableOf({ value: cells });
  return pickRows(table, sortRows(table, { column: 0, direction }, locale)).columns[0].cells;
}

test('numbers sort by every digit, however many they have', () => {
  const near = fc
    .bigInt({ min: -500n, max: 500n })
    .chain((step) => fc.constantFrom(10n ** 24n + step, -(10n ** 24n) + step));
  const write = (cents) => String(cents).replace(/(\d\d)$/, '.$1');
  fc.assert(
    fc.property(fc.array(near), (values) => {
      expect(sorted(values.map(write))).toEqual(
        values.toSorted((a, b) => Number(a - b)).map(write),
      );
    }),
    { seed: 1 },
  );
});

test('empty cells come last either way, moments sort by time, and Chinese by pinyin', () => {
  expect(sorted([2, null, 10, -1], 'descending')).toEqual([10, 2, -1, null]);
  expect(sorted(['A10', '', 'a9'])).toEqual(['a9', 'A10', '']);
  expect(sorted(['上海', '北京', '广州'], 'ascending', 'zh')).toEqual(['北京', '广州', '上海']);
  const moments = ['2026-01-01 07:00:00+08', '2026-01-01T00:00:00Z'];
  expect(sorted(moments.toReversed())).toEqual(moments);
});

test.each([
  ['amount', [1234.5, '0.25', 7], ['1,234.50', '0.25', '7.00']],
  ['total', ['-12345678901234567890.123456'], ['-12,345,678,901,234,567,890.123456']],
  ['order_id', [1234567], ['1234567']],
  ['年份', [2026], ['2026']],
  ['y', [2025, 2026], ['2025', '2026']],
  ['zip', ['00123'], ['00123']],
])('the column %s is shown with all its digits', (name, cells, shown) => {
  expect(cells.map(showColumn(tableOf({ [name]: cells }).columns[0]).format)).toEqual(shown);
});

test('a filter finds what is shown, with each word in any cell', () => {
  const table = tableOf({ city: ['Paris', '上海', 'paris'], amount: [1234.5, 1234.25, null] });
  const found = (filter) => [...filterRows(table, sortRows(table), filter)];
  expect(['PARIS', '1,234.50', '上 1234', 'null'].map(found)).toEqual([[0, 2], [0], [1], []]);
});

const AWKWARD = tableOf({
  '=name': ['=1+1', '华东 "一"'],
  code: ['00123', '1-2'],
  big: ['12345678901234567890', '1'],
  amount: [-5.5, null],
  day: ['2026-03-01', null],
});

test('in CSV, text is never a formula or a number', () => {
  expect(writeCsv(AWKWARD).split('\r\n')).toEqual([
    `\ufeff"'=name","code","big","amount","day"`,
    `"'=1+1","00123\t","12345678901234567890\t",-5.5,2026-03-01`,
    `"华东 ""一""","1-2\t","1",,`,
    '',
  ]);
});

test('in a workbook, text and long numbers are strings, and amounts and dates are numbers', async () => {
  const files = unzipSync(new Uint8Array(await (await writeXlsx([AWKWARD])).arrayBuffer()));
  const sheet = strFromU8(files['xl/worksheets/sheet1.xml']);
  expect(sheet).not.toContain('<f>');
  expect(sheet).toMatch(/<v>-5\.5<\/v>.*<v>46082<\/v>/);
  expect(strFromU8(files['xl/sharedStrings.xml'])).toMatch(
    />=1\+1<.*>00123<.*>12345678901234567890</,
  );
});
