import { existsSync } from 'node:fs';
import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeEach, expect, it, vi } from 'vitest';
import { startDesk } from '@/e2e/servers/desk';
import { runReportCommand } from './run-command';

const WEEKLY = `title: Weekly <fees>
inputs:
  zone: { type: string, default: east }
  since: { type: string, format: date, default: { $day: -7 } }
  bills: { type: file, default: bills.csv }
steps:
  - { as: sums, tool: query_data, args: { sql: "select zone, sum(fee) as fee from bills where day >= $since group by 1" } }
  - { as: own, tool: query_data, args: { sql: "select *, '$zone' as literal from sums where zone = $zone" }, show: true }
  - { as: tickets, tool: desk_list }
  - { as: events, tool: call_for_each, args: { tool: desk_events, sql: "select id from tickets" } }
  - { tool: create_chart, args: { type: bar, title: Fees, sql: "from sums" }, show: true }
text: "Fees in {{own.zone}} came to {{own.fee}}, and {{sums[zone=east].fee:¥0.0万}} for {{tickets.$rows}}."
`;

const folder = await mkdtemp(join(tmpdir(), 'report-'));
const desk = await startDesk(3);
const day = new Date().toLocaleDateString('sv');
await writeFile(
  join(folder, 'bills.csv'),
  `zone,day,fee\neast,${day},41772.9\neast,2020-01-01,5\n"<i>o'; --",${day},12`,
);
beforeEach(() => vi.stubEnv('TOOLS_CONFIG', desk.env.TOOLS_CONFIG));
afterAll(() => desk.close());

async function run(yaml, out, ...options) {
  const [file, lines] = [join(folder, 'weekly.yaml'), []];
  await writeFile(file, yaml);
  const terminal = { print: (line) => lines.push(line), status() {} };
  const code = await runReportCommand([file, '--out', join(folder, out), ...options], terminal);
  return { code, said: lines.join('\n').replaceAll(`${folder}/`, '') };
}
const wordsOf = async (name) =>
  (await readFile(join(folder, name), 'utf8')).replace(/<[^>]*>/g, '');

it('writes a page and a workbook, with inputs as bound values', async () => {
  expect(await run(WEEKLY, 'a.html')).toEqual({ code: 0, said: 'Wrote a.html.' });
  expect(await wordsOf('a.html')).toContain('Fees in east came to 41,772.9, and ¥4.2万 for 3.');
  await run(WEEKLY, 'a.html', '--set', "zone=<i>o'; --");
  expect(await wordsOf('a.html')).toMatch(
    /Fees in &lt;i&gt;o&#39;; -- came to 12\.0.*literal\$zone/s,
  );
  await run(WEEKLY, 'a.xlsx');
  const names = Object.keys(unzipSync(await readFile(join(folder, 'a.xlsx'))));
  expect(names.filter((name) => name.includes('worksheets/sheet'))).toHaveLength(3);
});

it('takes a list with no rows for an empty table', async () => {
  const yaml = `title: Quiet
steps:
  - { as: events, tool: desk_events, args: { id: 3 }, columns: { type: VARCHAR } }
  - { as: own, tool: query_data, args: { sql: "select count(*) as n from events where type = 'comment'" } }
  - { tool: create_chart, args: { type: pie, title: Kinds, sql: "select type, 1 from events" }, show: true }
text: "{{own.n}} of {{events.$rows}}."`;
  expect((await run(yaml, 'quiet.html')).code).toBe(0);
  expect(await wordsOf('quiet.html')).toContain('0 of 0.');
});

it.each([
  [
    'a step fails',
    ['sum(fee)', 'sum(charge)'],
    /1\. Query data: The query failed.*2\. .*needs sums/s,
  ],
  ['a column is gone', ['own.fee', 'own.charge'], /own\.charge\}\} names a column that is gone/],
  ['a reference has many rows', ['own.fee', 'sums.fee'], /matches more than one row/],
  ['data is partial', ['', ''], /4\. .* has only part of its data/],
])('exits with 1 when %s, and leaves the last file alone', async (why, change, said) => {
  desk.meddle = async (id) => (why === 'data is partial' && id === 2 ? [404] : undefined);
  expect(await run(WEEKLY.replace(...change), 'b.html')).toEqual({
    code: 1,
    said: expect.stringMatching(said),
  });
  expect(existsSync(join(folder, 'b.html'))).toBe(false);
  expect(await wordsOf('b.failed.html')).toMatch(said);
});

it.each([
  [
    ['desk_list }', 'desk_edit, args: { id: 1 } }'],
    [],
    /^weekly\.yaml:9: .*desk_edit is not read-only/,
  ],
  [['desk_events', 'desk_edit'], [], /^weekly\.yaml:10: .*desk_edit is not read-only/],
  [['desk_list', 'desk_lost'], [], /^weekly\.yaml:9: .*no such tool/],
  [['as: own', 'as: Sums'], [], /^weekly\.yaml:8: .*a second time/],
  [['show: true', 'shown: true'], [], /^weekly\.yaml:8: .*has no key shown/],
  [['steps:', 'steps: ['], [], /^weekly\.yaml:\d+: not valid YAML/],
  [['', ''], ['--set', 'since=2026-02-30'], /since needs a date/],
  [['', ''], ['--set', 'area=x'], /has no input area/],
])('exits with 2 for %j %j', async (change, options, said) => {
  expect(await run(WEEKLY.replace(...change), 'c.html', ...options)).toEqual({
    code: 2,
    said: expect.stringMatching(said),
  });
  expect(desk.writes).toEqual([]);
});
