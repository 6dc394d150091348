import Decimal from 'decimal.js';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { MAX_ROWS } from '@/lib/core/data/table';
import { readFile } from '../read-file';
import { readDelimitedText } from './read-delimited';

const readAll = async (content) =>
  (
    await readFile({
      name: 'a.csv',
      mediaType: 'application/vnd.ms-excel',
      bytes: Buffer.from(content),
    })
  ).tables;
const read = async (content) => (await readAll(content))[0];
const columnsOf = (table) =>
  Object.fromEntries(table.columns.map(({ name, cells }) => [name, cells]));
const notesOf = (table) => table.notes.map(({ en }) => en).join('\n');
async function readCells(cells, { name = 'value', delimiter = '\t' } = {}) {
  const table = await read(
    Papa.unparse([['item', name], ...cells.map((cell) => ['x', cell])], { delimiter }),
  );
  return { ...table.columns[1], notes: notesOf(table) };
}

describe('a table as people save it gives the totals of a clean one', () => {
  const HEAD = 'region,customer,amount\n';
  const EAST = 'East,Total Energies,1234.50\nEast,Acme,-1200\n';
  const WEST = 'West,Beta,65.5\n';
  const CLEAN = HEAD + EAST + WEST;

  test.each([
    ['clean', CLEAN, []],
    ['with a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`, []],
    ['in UTF-16', Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le'), []],
    ['in big-endian UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16(), []],
    [
      'with decimal commas',
      CLEAN.replaceAll(',', ';')
        .replace('1234.50', '1.234,50')
        .replace('.5', ',5')
        .replace('65.5', '65,5'),
      [],
    ],
    ['with a declared separator', `sep=|\n${CLEAN.replaceAll(',', '|')}`, []],
    ['with money', CLEAN.replace('1234.50', '"¥1,234.50"').replace('-1200', '"(¥1,200)"'), []],
    ['with empty rows and columns', `\n,,,\n${CLEAN.replace(/^(.+)$/gm, ',$1,\n,,,,')}`, []],
    ['under titles', `Sales,,\nMade by: Li,Unit: ¥,\n\n${CLEAN}`, ['title', 'title']],
    ['with units', `${HEAD},,(¥)\n${EAST}${WEST}`, ['header']],
    ['with its header repeated', HEAD + EAST + HEAD + WEST, ['header']],
    [
      'with a total and notes',
      `${CLEAN}合 计,,100\n制表人：张三,,审核：李四\n注：未经审计,,`,
      ['total', 'note', 'note'],
    ],
    [
      'with subtotals',
      `${HEAD}${EAST}East Total,,34.5\n${WEST}West,小计,65.5\nGrand Total,,100`,
      ['total', 'total', 'total'],
    ],
    ['with its total on top', `${HEAD}Total,All,100\n${EAST}${WEST}`, ['total']],
    ['with an unnamed total', `${CLEAN},,100`, ['total']],
    ['with a total and an average', `${CLEAN}Total,,100\nAverage,,33.33`, ['total', 'total']],
  ])('%s', async (_, content, reasons) => {
    const table = await read(content);
    const { customer, amount } = columnsOf(table);
    expect(customer).toEqual(['Total Energies', 'Acme', 'Beta']);
    expect(table.columns[2].type).toBe('decimal');
    expect(Decimal.sum(...amount).toFixed()).toBe('100');
    expect(table.leftOut.map(({ reason }) => reason)).toEqual(reasons);
  });

  test('in GBK, unmarked UTF-16 or Windows-1252', async () => {
    const gbk = await read(Buffer.from('b5d8c7f82cbdf0b6ee0abbaab6ab2c31', 'hex'));
    expect(columnsOf(gbk)).toEqual({ 地区: ['华东'], 金额: ['1'] });
    const mostlyEnglish = Buffer.from(
      `customer,region\n${'The Trading Company of London,\xbb\xaa\xb6\xab\n'.repeat(50)}`,
      'latin1',
    );
    expect(columnsOf(await read(mostlyEnglish)).region[0]).toBe('华东');
    const unmarked = await read(
      Buffer.from(`customer,region\n${'Acme,华东\n'.repeat(9)}`, 'utf16le'),
    );
    expect(columnsOf(unmarked).region[0]).toBe('华东');
    const western = await read(
      Buffer.from('name;price\nM\xfcller;12,5 \x80\nBob;3 \x80', 'latin1'),
    );
    expect(columnsOf(western)).toEqual({ name: ['Müller', 'Bob'], price: ['12.5', '3'] });
  });
});

describe('rows', () => {
  test('a customer named like a total stays, even if its amount is the sum above it', async () => {
    const table = await read(
      'region,customer,qty\nN,A,1\nN,B,2\nS,Total Energies,3\nS,Total,9\nS,C,4',
    );
    expect(table.rowCount).toBe(5);
    expect(notesOf(table)).toContain('Row 5 (“Total”) is named like a total');
  });

  test('a total that is not the sum is left out, with a note', async () => {
    const table = await read('a,b\nx,1\ny,2\n合计,7');
    expect(table.leftOut).toEqual([{ line: 4, reason: 'total', text: '合计 · 7' }]);
    expect(notesOf(table)).toContain('is not the sum');
  });

  test('a word that most rows share is no total', async () => {
    expect((await read(`kind,n\n${'价税合计,1\n'.repeat(6)}`)).rowCount).toBe(6);
  });

  test('two header rows are joined', async () => {
    const table = await read(
      '报表,,,,\n地区,一季度,,二季度,\n,收入,成本,收入,成本\n华东,1,2,3,4\n华北,5,6,7,8',
    );
    expect(Object.keys(columnsOf(table))).toEqual([
      '地区',
      '一季度 收入',
      '一季度 成本',
      '二季度 收入',
      '二季度 成本',
    ]);
    expect(table.rowCount).toBe(2);
  });

  test('years can be a header, and a first row of data is not taken for one', async () => {
    expect(columnsOf(await read('region,2023,2024\nEast,1,2'))).toMatchObject({ 2023: ['1'] });
    expect(columnsOf(await read('East,5\nWest,7'))).toMatchObject({ column_2: ['5', '7'] });
  });

  test('a statement’s opening and closing lines are not its rows', async () => {
    const table = await read(
      'Account,123\nPeriod,2024-01-01,2024-01-31\nCurrency,GBP\n\ndate,text,out,in\n2024-01-05,Shop,5,\n2024-01-06,Pay,,9\n\nClosing balance,,,4\n已支出:1笔,5元',
    );
    expect(columnsOf(table)).toMatchObject({ text: ['Shop', 'Pay'], out: ['5', null] });
    expect(table.leftOut.map(({ line }) => line)).toEqual([1, 2, 3, 9, 10]);
  });

  test('a second table below the first is its own', async () => {
    const tables = await readAll('item,qty\nA,1\nB,2\n\ncity,rent\nX,10\nY,20');
    expect(tables.map(columnsOf)).toEqual([
      { item: ['A', 'B'], qty: ['1', '2'] },
      { city: ['X', 'Y'], rent: ['10', '20'] },
    ]);
  });

  test('quoted line breaks survive in a file of many chunks', async () => {
    const table = await read(`text,n\n${'"a ""b"",\nc",1\n'.repeat(30_000)}`);
    expect(table.rowCount).toBe(30_000);
    expect(new Set(table.columns[0].cells)).toEqual(new Set(['a "b",\nc']));
  });

  test.each(
    [
      ['a,b\nx,1\ny,1,200\nz,3', /Row 3 has 3 values/],
      ['a,b\nx,1\n"y,2\nz,3', /quotation mark in row 3/],
      [`a\n${'1\n'.repeat(MAX_ROWS + 10_000)}`, /more than [\d,]+ rows/],
      [`${'a,'.repeat(1001)}\n`, /more than 1,000 columns/],
    ].map(([content, message]) => ({ content, message })),
  )('refuses: $message', async ({ content, message }) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe('cells', () => {
  test.each([
    [
      ['１，２３４．５', '−2', '3-', '+4'],
      ['1234.5', '-2', '-3', '4'],
    ],
    [
      ['12.5%', '7%'],
      ['0.125', '0.07'],
    ],
    [
      ['1.5万元', '¥20', '2亿'],
      ['15000', '20', '200000000'],
    ],
    [
      ['1 234,5', '1.000'],
      ['1234.5', '1000'],
    ],
    [
      ["1'234.5", '12,34,567', '1.5E+3', '.5'],
      ['1234.5', '1234567', '1500', '0.5'],
    ],
    [
      ['0.30000000000000004', '12345678901234567.89'],
      ['0.3', '12345678901234567.89'],
    ],
    [
      ['1', '—', '#N/A', '2'],
      ['1', null, null, '2'],
    ],
    [['2024/1/5', '2024年1月5日', '5 Jan 2024', 'January 5, 2024'], Array(4).fill('2024-01-05')],
    [
      ['01/02/2024', '13/02/2024'],
      ['2024-02-01', '2024-02-13'],
    ],
    [
      ['1/2/2024 1:05 PM', '1/13/2024 12:00 AM'],
      ['2024-01-02 13:05:00', '2024-01-13 00:00:00'],
    ],
  ])('%j', async (given, cells) => {
    const column = await readCells(given);
    expect(column.cells).toEqual(cells);
    expect(column.type).not.toBe('text');
  });

  test('a date column may hold day counts, or digits alone', async () => {
    const column = await readCells(['45296', '20240106'], { name: 'Order date' });
    expect(column).toMatchObject({ type: 'date', cells: ['2024-01-05', '2024-01-06'] });
  });

  test('codes keep their zeros and digits', async () => {
    expect(await readCells(['007', '12', '="0042"'])).toMatchObject({
      type: 'text',
      cells: ['007', '12', '0042'],
    });
    expect((await readCells(['1.23457E+17'], { name: '订单号' })).notes).toContain('lost digits');
  });

  test.each([
    [['01/02/2024', '03/04/2024'], '“01/02/2024” (row 2) could be more than one date'],
    [['1/2/24', '3/4/24'], '“1/2/24” (row 2) could be more than one date'],
    [['2024-02-28', '2024-02-30'], '“2024-02-30” in row 3 is not a date'],
    [['7', '1.234'], '“1.234” (row 3) could be a decimal mark or group thousands'],
    [['$5', '€6'], '“€6” in row 3 has another currency'],
    [['5%', '6'], '“6” in row 3 has another currency or unit'],
    [['1', '2', 'about 3'], '“about 3” in row 4 is not a number'],
  ])('%j stays text, and says why', async (given, reason) => {
    const column = await readCells(given, { delimiter: ';' });
    expect(column).toMatchObject({
      type: 'text',
      cells: given,
      notes: expect.stringContaining(reason),
    });
  });

  test('amounts read back as they were before any locale wrote them', async () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'zh-CN', 'sv-SE');
    const amounts = fc.array(fc.integer({ min: -1e11, max: 1e11 }), { minLength: 1 });
    const property = fc.asyncProperty(locales, amounts, async (locale, cents) => {
      const { format } = new Intl.NumberFormat(locale, {
        style: 'currency',
        currency: 'EUR',
        currencySign: 'accounting',
      });
      const { cells } = await readCells(
        cents.map((one) => format(one / 100)),
        { delimiter: ';' },
      );
      expect(cells).toEqual(cents.map((one) => (one / 100).toFixed(2)));
    });
    await fc.assert(property, { seed: 13, numRuns: 60 });
  });
});

test('a tool’s text is a table only if it surely is one', () => {
  expect(columnsOf(readDelimitedText('city,sales\r\nParis,"1,200"\r\nRome,7'))).toEqual({
    city: ['Paris', 'Rome'],
    sales: ['1200', '7'],
  });
  for (const text of [
    'Hello, Ann\nIt is 5, or so\nBye, now\nSee you, then',
    '2024-01-05 10:00:00,123 INFO up\n2024-01-05 10:00:01,456 INFO down',
    '| a | b |\n|---|---|\n| 1 | 2 |',
    '{"a":1,"b":2}\n{"a":3,"b":4}',
    '床前明月光，疑是地上霜\n举头望明月，低头思故乡\n白日依山尽，黄河入海流\n欲穷千里目，更上一层楼',
    'a,b\n1,2\nThat was all.',
    'one line',
  ])
    expect(readDelimitedText(text), text).toBeUndefined();
});
