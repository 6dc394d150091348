import { expect, test } from 'vitest';
import { playTurn } from '@/e2e/support/play-turn';
import { sourcesOf } from '@/lib/core/figures/sources';
import { report as schema } from '@/lib/core/report/report';
import { bindText, writtenAbout } from './bind-text';
import { datesAsInputs } from './find-dates';
import { readRun } from './read-run';
import { showRun } from './show-run';
import { typedValues } from './typed-values';

const asked = (csv, text) => [
  {
    role: 'user',
    parts: [
      {
        type: 'file',
        mediaType: 'text/csv',
        filename: 'a.csv',
        url: `data:text/csv;base64,${Buffer.from(csv).toString('base64')}`,
      },
      { type: 'text', text },
    ],
  },
];

async function runOn(csv, sql, text, id, written) {
  const { reply } = await playTurn(asked(csv, 'Go'), [['query_data', { sql }]]);
  const parts = reply.parts.map((part) => ({ ...part, id: 'step00000' }));
  const report = schema.parse({
    title: 'Weekly',
    steps: [{ as: 't2', tool: 'query_data', args: { sql } }],
    text,
    written,
  });
  return readRun({ id, time: Date.now(), report, values: {}, reply: { ...reply, parts } });
}

/** The answer about `before`, as it reads over `after`. What is dated stands in brackets. */
async function nextWeek(answer, before, after, sql = 'FROM t1') {
  const { reply } = await runOn(before, sql, '', 'first');
  const { text } = bindText(answer, sourcesOf([{ id: '', reply }]), ({ call }) => call && 't2');
  const written = writtenAbout(await runOn(before, sql, text, 'first'), text);
  const { html } = showRun(await runOn(after, sql, text, 'next', written), 'en');
  return html
    .replace('<span data-dated>', '[')
    .replace(/ <small class="report-dated">.*?<\/small>/g, ']')
    .replace(/<[^>]+>|\n/g, '');
}

const FEES = 'zone,fee\neast,9100\nwest,7000';

test.each([
  [
    'East leads with a fee of ¥9,100.',
    FEES,
    'zone,fee\nwest,10\neast,9350',
    'East leads with a fee of ¥9,350.',
  ],
  ['East leads with 9,100.', FEES, 'zone,fee\nwest,9999\neast,9350', '[East leads with 9,350.]'],
  ['East rose to 9,100.', FEES, 'zone,fee\neast,8000\nwest,1', '[East rose to 8,000.]'],
  ['East has 9,100.', FEES, 'zone,fee\nwest,1', '[East has –.]'],
  [
    'East has 15 and west has 15.',
    'zone,n\neast,15\nwest,15',
    'zone,n\neast,3\nwest,3\nnorth,1',
    'East has 3 and west has 3.',
  ],
  [
    'We opened 12 and closed 12.',
    'opened,closed\n12,12',
    'opened,closed\n30,4',
    'We opened 30 and closed 4.',
  ],
  ['新增 12，关闭 12。', 'opened,closed\n12,12', 'opened,closed\n30,4', '[新增 12，关闭 12。]'],
  [
    'We have 7 regions.',
    'zone,n\neast,7\nwest,25',
    'zone,n\neast,11\nwest,25',
    '[We have 7 regions.]',
  ],
  [
    'Last month had 9,200.',
    'month,n\n2026-11,1\n2026-12,9200',
    'month,n\n2026-12,9200\n2027-01,5',
    '[Last month had 9,200.]',
  ],
  [
    '东区的费用为 9,100 元。',
    'zone,fee\neast,9100',
    'zone,fee\nwest,7700',
    '[东区的费用为 7,700 元。]',
  ],
  [
    'Income of 900 covers costs of 800, so we are profitable.',
    'income,costs\n900,800',
    'income,costs\n100,800',
    '[Income of 100 covers costs of 800, so we are profitable.]',
  ],
  ['## A record week', FEES, FEES, 'A record week]'],
  ['差距为 3.2 个百分点。', '差距\n0.032', '差距\n0.045', '差距为 4.5 个百分点。'],
  [
    '| zone | fee (万) |\n|-|-|\n| east | 0.91 |',
    FEES,
    'zone,fee\neast,25000\nwest,1',
    'zonefee (万)east2.50',
  ],
])('%s', async (answer, before, after, expected) => {
  expect(await nextWeek(answer, before, after)).toBe(expected);
});

test('a total that the model copied into a later step is pointed out, and constants are not', async () => {
  const { reply } = await playTurn(asked('zone,n\neast,120\nwest,330', 'Shares over 5?'), [
    ['query_data', { sql: 'SELECT sum(n) FROM t1' }],
    [
      'query_data',
      { sql: 'SELECT zone, round(100.0 * n / 450, 1) FROM t1 WHERE n > 5 ORDER BY 1 LIMIT 2' },
    ],
    ['calculate', { expression: '121 / 450 * 100' }],
  ]);
  const sources = sourcesOf([{ id: '', reply }]);
  expect(sources.slice(1).map((one) => typedValues(one, sources, 'Shares over 5?'))).toEqual([
    undefined,
    ['450'],
    ['121', '450'],
  ]);
});

test.each([
  ['2027-01-08', ['2027-01-01', '2027-01-08'], [{ $day: -7 }, { $day: 0 }]],
  ['2027-01-12', ['2026-12-01', '2026-12-31'], [{ $month: -1 }, { $month: -1, day: 'last' }]],
  ['2027-01-12', ['2026-12-01', '2025-12-01'], [{ $month: -1 }, { $month: -13 }]],
  ['2027-01-12', ['2020-01-01', '2027-01-12'], ['2020-01-01', { $day: 0 }]],
])('on %s, %j are offered as %j', (today, [from, to], defaults) => {
  const { inputs } = datesAsInputs([{ tool: 'list', args: { from, to } }], today);
  expect(Object.values(inputs).map((input) => input.default)).toEqual(defaults);
});
