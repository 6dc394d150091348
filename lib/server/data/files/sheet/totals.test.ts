import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { withCorrections } from '@/lib/core/protocol/corrections';
import { readFile } from '../read-file';

const read = async (bytes, name = 'a.csv') =>
  (await readFile({ name, bytes: Buffer.from(bytes) })).tables[0];
const cellsOf = (table, name) => table.columns.find((column) => column.name === name)?.cells;
const sumOf = (table) => cellsOf(table, 'amount').reduce((sum, cell) => sum + Number(cell), 0);
const notesOf = ({ notes }) => notes.map(({ en }) => en).join('\n');
const add = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

test.each([
  ['date,item,amount\n2026-01-05,货款,351\n2026-01-12,运费,252\n2026-01-31,合计,603', 603],
  [
    'month,amount\nJan,120\nFeb,135\nMar,150\nQ1,405\nApr,110\nMay,170\nJun,165\nQ2,445\nJul,190',
    1040,
  ],
  ['region,amount\nNorth,1234\nSouth,2345\nAll regions,3579', 3579],
  ['item,amount\nRent,1000\nFood,500\nTransport,300\nUtilities,200', 2000],
  ['customer,amount\nAcme,250\n,250\nBolt,400\nCore,90', 990],
])('%j sums to %d', async (text, sum) => expect(sumOf(await read(text))).toBe(sum));

/** Each writes one region's rows, given its name, its shops and their sum. */
const LAYOUTS = {
  'unlabelled subtotals': (name, shops, sum) => [
    ...shops.map((shop) => [name, ...shop]),
    ['', '', sum],
  ],
  'subtotals under the region’s name': (name, shops, sum) => [
    ...shops.map((shop) => [name, ...shop]),
    [name, '', sum],
  ],
  'a tabular pivot': (name, shops, sum) => [
    ...shops.map((shop, at) => [at ? '' : name, ...shop]),
    [`${name} 汇总`, '', sum],
  ],
  'an outline pivot': (name, shops, sum) => [
    [name, '', sum],
    ...shops.map((shop) => ['', ...shop]),
  ],
  'a compact pivot': (name, shops, sum) => [
    [name, sum],
    ...shops.map(([shop, amount]) => [`  ${shop}`, amount]),
  ],
  'a compact pivot that lost its indents': (name, shops, sum) => [[name, sum], ...shops],
  'heading rows': (name, shops, sum) => [[name, ''], ...shops, ['总金额', sum]],
};

test.each(Object.keys(LAYOUTS))(
  'with %s, each shop counts once, under its region',
  async (layout) => {
    const regions = fc.array(
      fc.array(fc.integer({ min: 1000, max: 99_999 }), { minLength: 2, maxLength: 6 }),
      { minLength: 2, maxLength: 5 },
    );
    const property = fc.asyncProperty(
      fc.noBias(regions),
      fc.boolean(),
      async (all, hasGrandTotal) => {
        const rows = all.flatMap((amounts, at) =>
          LAYOUTS[layout](
            `Region ${'ABCDE'[at]}`,
            amounts.map((amount, shop) => [`Shop ${at}-${'uvwxyz'[shop]}`, amount]),
            add(amounts),
          ),
        );
        const isWide = rows[0].length === 3;
        if (hasGrandTotal) rows.push(['Grand Total', ...(isWide ? [''] : []), add(all.flat())]);
        const table = await read(
          [isWide ? 'region,shop,amount' : 'shop,amount', ...rows].join('\n'),
        );
        expect([table.rowCount, sumOf(table)]).toEqual([all.flat().length, add(all.flat())]);
        expect(cellsOf(table, isWide ? 'region' : 'heading')).toEqual(
          all.flatMap((amounts, at) => amounts.map(() => `Region ${'ABCDE'[at]}`)),
        );
        expect(notesOf(table)).not.toContain('is not the sum');
      },
    );
    await fc.assert(property, { seed: 21, numRuns: 40, endOnFailure: true });
  },
);

test('plain records are all kept, whatever small numbers and gaps they have', async () => {
  const record = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd', ''), fc.integer({ min: 0, max: 9 }));
  const property = fc.asyncProperty(
    fc.array(record, { minLength: 8, maxLength: 60 }),
    async (records) => {
      const table = await read(
        `item,team,amount\n${records.map((one, at) => `Item ${at}x,${one}`).join('\n')}`,
      );
      expect(table.rowCount).toBe(records.length);
    },
  );
  await fc.assert(property, { seed: 21, numRuns: 300, endOnFailure: true });
});

test('a running total among the months is no month', async () => {
  const table = await read(
    '月份,amount\n一月,11\n二月,25\n三月,38\n一季度小计,74\n四月,47\n五月,53\n二季度小计,100\n上半年累计,174\n七月,9',
  );
  expect(sumOf(table)).toBe(183);
});

function workbook(rows, more = {}) {
  const cell = (value, address) =>
    typeof value === 'string'
      ? `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${address}">${value.formula ? `<f>${value.formula}</f>` : ''}<v>${value.saved ?? value}</v></c>`;
  const xml = rows.map(
    (row, at) =>
      `<row r="${at + 1}">${row.map((value, column) => cell(value, `${'ABC'[column]}${at + 1}`)).join('')}</row>`,
  );
  const parts = {
    'xl/sheet.xml': `<worksheet>${xml.join('')}</worksheet>`,
    'xl/workbook.xml': '<workbook><sheet name="S" r:id="1"/></workbook>',
    'xl/_rels/workbook.xml.rels': '<all><one Id="1" Type="a/worksheet" Target="sheet.xml"/></all>',
    ...more,
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])),
  );
}

test('a workbook’s own formulas say which rows are totals, whatever they are called', async () => {
  const rows = [
    ['item', 'amount'],
    ['Rent', 10],
    ['Staff', 25],
    ['Costs', { formula: 'SUM(B2:B3)', saved: 35 }],
    ['Sales', 90],
    ['Profit', { formula: 'B5-B4', saved: 55 }],
  ];
  const table = await read(workbook(rows), 'a.xlsx');
  expect(table.leftOut).toMatchObject([{ line: 4, reason: 'total' }]);
  expect(notesOf(table)).toContain('Row 6 (“Profit · 55”) is computed from other rows');
});

test('a defined table gives its header and its row of totals', async () => {
  const parts = {
    'xl/_rels/sheet.xml.rels': '<all><one Id="1" Type="a/table" Target="table.xml"/></all>',
    'xl/table.xml': '<table ref="A2:B5" totalsRowCount="1"/>',
  };
  const table = await read(
    workbook(
      [
        ['Made by', 'Finance'],
        ['item', 'amount'],
        ['a', 1],
        ['b', 5],
        ['Ergebnis', 2],
      ],
      parts,
    ),
    'a.xlsx',
  );
  expect([table.rowCount, sumOf(table)]).toEqual([2, 6]);
});

test('a person can choose the header and a type, put a row back and leave one out', async () => {
  const original = new Blob(['x;y\nitem;amount\na;1.200\nb;2.500\ntest;9\nTotal;7']);
  const { layout } = await read(await original.arrayBuffer());
  const corrected = withCorrections(original, {
    [layout.id]: { header: 2, keep: [6], drop: [5], types: { 1: 'number-comma' } },
  });
  const table = await read(await corrected.arrayBuffer());
  expect(cellsOf(table, 'amount')).toEqual(['1200', '2500', '7']);
  expect(table.leftOut.map(({ reason }) => reason)).toEqual(['title', 'chosen']);
});

test('a quoted cell of many megabytes is one cell', async () => {
  expect((await read(`a,b\n"${'x, '.repeat(2e6)}",1`)).rowCount).toBe(1);
});
