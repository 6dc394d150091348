import { describe, expect, it } from 'vitest';
import { makeDice } from '@/bench/harness/dice';
import { playTurn } from '@/e2e/support/play-turn';
import { checkMarkdown } from './check-text';
import { findNearest } from './find-figure';
import { sourcesOf } from './sources';

async function after(
  calls,
  { csv = 'zone,fee\neast,4177292.90\nwest,-1250.5\n', text = 'Go' } = {},
) {
  const url = `data:text/csv;base64,${Buffer.from(csv).toString('base64')}`;
  const file = { type: 'file', mediaType: 'text/csv', filename: 'fees.csv', url };
  const { reply } = await playTurn(
    [{ role: 'user', parts: [file, { type: 'text', text }] }],
    calls,
  );
  expect(reply.parts.flatMap(({ problem }) => problem ?? [])).toEqual([]);
  return sourcesOf([
    { id: 'question', text },
    { id: 'reply', reply },
  ]);
}
const query = (sql) => ['query_data', { sql }];
const verdicts = (markdown, sources) =>
  checkMarkdown(markdown, sources).map(
    ({ start, end, found }) => `${markdown.slice(start, end)} ${found ? '✓' : '?'}`,
  );

describe('a figure', () => {
  it('is found at the precision shown, in either language', async () => {
    const sources = await after([query('SELECT zone, fee, fee / 4177292.9 / 8 AS share FROM t1')]);
    const right =
      '¥4,177,292.90|4,177,293|$4.18M|417.7万|0.04亿|４，１７７，２９３|12.5%|-1,250.50|4177k';
    const wrong = '4,717,292.90|4.17M|417.7亿|1,250.50|13.5%|4,177,292.91|41,772,929';
    for (const text of right.split('|')) expect(verdicts(text, sources)).toEqual([`${text} ✓`]);
    for (const text of wrong.split('|')) expect(verdicts(text, sources)).toEqual([`${text} ?`]);
    expect(verdicts('A loss of **1,251** in 2 rows.', sources)).toEqual(['1,251 ✓', '2 ✓']);
  });

  it.each([
    ['目前 153 个，未关闭工单：135', ['153 ?', '135 ✓']],
    ['Refunds rose 12.4%, and sales dipped 12.4% in the last 30 days', ['12.4% ?', '12.4% ✓']],
    [
      'over 100,000, over 4.1M, $4.18 M, 417万7293元',
      ['100,000 ?', '4.1M ✓', '$4.18 M ✓', '417万7293 ✓'],
    ],
    [
      '135%, 0.38%, 37.6–62.4%, 37.6 percentage points',
      ['135% ?', '0.38% ?', '37.6 ✓', '62.4% ✓', '37.6 percentage points ✓'],
    ],
    ['| 费用（万元） | 占比 (%) |\n|-|-|\n| 417.73 | 37.6 |', ['417.73 ✓', '37.6 ✓']],
  ])('is read as models write it: %s', async (markdown, expected) => {
    const csv = 'tickets,change,share,fee\n135,-0.124,0.376,4177292.9\n1,0,0.624,52000';
    expect(verdicts(markdown, await after([query('FROM t1')], { csv }))).toEqual(expected);
  });

  it('does not become found when the person quotes it', () => {
    const reply = { parts: [{ kind: 'text', text: 'It is 4,717,292.90.' }] };
    const sources = sourcesOf([{ reply }, { text: 'Check 4,717,292.90 against 300' }]);
    expect(verdicts('4,717,292.90, not 300', sources)).toEqual(['4,717,292.90 ?', '300 ✓']);
  });

  it('is no date, id, list number, link or code', async () => {
    const markdown =
      '1. On 2026-09-14 at 10:30, order A-1042 and #77 in Q3 (9 月 14 日), [a 55](https://a.b/66), `LIMIT 7`\n\n```\n88\n```\n\n| ID | Fee |\n|--|--:|\n| 31 | 99 |';
    expect(verdicts(markdown, await after([]))).toEqual(['99 ?']);
  });

  it('is found in the person’s words, and not in rows that the model never saw', async () => {
    const csv = `n\n${Array.from({ length: 3000 }, (_, at) => 10_000 + at * 7).join('\n')}`;
    const sources = await after([], { csv, text: 'Which are over 1.5万?' });
    expect(verdicts('Of 3,000 rows, over 15,000: 10,007, then 20,500.', sources)).toEqual([
      '3,000 ✓',
      '15,000 ✓',
      '10,007 ✓',
      '20,500 ?',
    ]);
  });

  it.each([
    [[query('SELECT 4717292.90 AS total')]],
    [[query("SELECT zone, '4717292.9'::DOUBLE + 0 AS total FROM t1")]],
    [[query('FROM (VALUES (4717292.9), (3))'), query('SELECT max(col0) FROM t2')]],
    [[['create_table', { title: 'x', rows: [{ a: 4717292.9 }] }], query('FROM t2')]],
    [[['create_chart', { type: 'bar', title: 'x', sql: "SELECT 'a', 4717292.9" }]]],
    [[['calculate', { expression: '4717292.9' }]]],
  ])('that the model typed itself does not count: %j', async (calls) => {
    expect(verdicts('4,717,292.90', await after(calls))).toEqual(['4,717,292.90 ?']);
  });

  it('is not lost to a literal that only steers the query', async () => {
    const sources = await after([
      query('SELECT count(*) + 1 AS n, round(avg(fee), 3) FROM t1 WHERE fee <> 3 LIMIT 3'),
    ]);
    expect(verdicts('3', sources)).toEqual(['3 ✓']);
  });

  it('leads to the row that its sentence names, and a slip to the nearest value', async () => {
    const sources = await after([query('FROM t1')], {
      csv: 'zone,fee\neast,4177292.9\nwest,4177292.9',
    });
    const [west, slip] = checkMarkdown('West has 4,177,293. East has 4,717,292.90.', sources);
    expect(west.found.given).toMatchObject({ name: 'fee', row: 1 });
    expect(west.found.source.from[0].held.origin.name).toBe('fees.csv');
    expect(findNearest(slip, sources).given.value).toBe(4177292.9);
  });
});

it('of a seeded set of answers, finds 98% of right figures and refuses 99% of altered ones', async () => {
  const { between, pick } = makeDice('figures');
  const whole = (below) => between(0, below - 1);
  const grouped = (value, places) =>
    value.toLocaleString('en', { minimumFractionDigits: places, maximumFractionDigits: places });
  const wide = (text) => text.replace(/\d/g, (digit) => '０１２３４５６７８９'[digit]);
  const styles = {
    revenue: [
      (v) => `¥${grouped(v, 2)}`,
      (v) => `$${grouped(v, 0)}`,
      (v) => `${v.toFixed(2)} 元`,
      (v) => `${(v / 1e4).toFixed(1)} 万元`,
      (v) => `${(v / 1e8).toFixed(4)}亿`,
      (v) => `€${(v / 1e6).toFixed(2)}M`,
      (v) => `${(v / 1e6).toFixed(2)} million`,
      (v) => `${grouped(v / 1e3, 0)}k`,
      (v) => wide(v.toFixed(0)),
    ],
    orders: [(v) => grouped(v, 0), (v) => `${v} 笔`],
    margin: [(v) => `${(v * 100).toFixed(1)}%`, (v) => `${(v * 100).toFixed(2)}％`],
    change: [(v) => grouped(v, 2), (v) => grouped(v, 0).replace('-', '−')],
  };
  const sentences = [
    (zone, figure) => `In Q3 2026, ${zone} came to **${figure}**.`,
    (zone, figure) => `1. ${zone}: ${figure} (as of Sep 30)`,
    (zone, figure) => `截至 2026 年 9 月，${zone}为${figure}。`,
    (zone, figure) => `| Zone | Value |\n|--|--|\n| ${zone} | ${figure} |`,
  ];
  function alter(text) {
    const places = [...text.matchAll(/[1-9１-９]/g)].map(({ index }) => index);
    const [at, digits] = [pick(places), /[１-９]/.test(text) ? wide('123456789') : '123456789'];
    const put = (middle, length) => text.slice(0, at) + middle + text.slice(at + length);
    const swaps = places.includes(at + 1) && text[at] !== text[at + 1] && whole(10) < 6;
    return swaps ? put(text[at + 1] + text[at], 2) : put(pick(digits.replace(text[at], '')), 1);
  }

  const tally = { right: [], altered: [] };
  for (let answer = 0; answer < 12; answer++) {
    const rows = ['North', 'South', 'East', '华东', '华南', '西北'].map((zone) => ({
      zone,
      revenue: (1e8 + whole(9e9)) / 100,
      orders: 100 + whole(9000),
      margin: (1000 + whole(8000)) / 1e4,
      change: (whole(2e7) - 1e7) / 100,
    }));
    const csv = [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');
    const sources = await after([query('FROM t1')], { csv });
    for (let count = 0; count < 250; count++) {
      const [row, column, sentence] = [pick(rows), pick(Object.keys(styles)), pick(sentences)];
      const figure = pick(styles[column])(row[column]);
      const check = (text) => verdicts(sentence(row.zone, text), sources).map((one) => one.at(-1));
      tally.right.push(check(figure).join() === '✓');
      tally.altered.push(check(alter(figure)).join() === '?');
    }
  }
  const share = (all) => all.filter(Boolean).length / all.length;
  console.log(`Found ${share(tally.right)} of right figures, refused ${share(tally.altered)}.`);
  expect(share(tally.right)).toBeGreaterThanOrEqual(0.98);
  expect(share(tally.altered)).toBeGreaterThanOrEqual(0.99);
});
