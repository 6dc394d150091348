import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { expectedCalls, suggestChecks, toExpectedCall } from './suggest-checks';
import { writeCase } from './write-case';

const call = (name, input, required = [], more = {}) => ({
  kind: 'call',
  name,
  input,
  step: 1,
  times: { ran: 1 },
  spec: { schema: { required, properties: { sql: { contentMediaType: 'application/sql' } } } },
  ...more,
});

function saved(parts, prompt = 'Go', more = {}) {
  const calls = expectedCalls({ parts }).map((one) => {
    const checks = suggestChecks(one, { prompt, at: new Date(2027, 0, 31, 23, 30) });
    return toExpectedCall(
      one,
      checks.filter(({ suggested }) => suggested),
    );
  });
  return load(writeCase({ prompt, calls, ...more }))[0];
}

test('a chart is checked by its data, and not by its title or its SQL', () => {
  const points = [{ label: 'East', value: 3 }];
  const chart = (input, output = {}) =>
    call('create_chart', { type: 'bar', title: 'Sales', ...input }, ['type', 'title'], { output });
  const parts = [
    call('search_tools', { query: 'sales' }, ['query']),
    chart({ points }),
    chart({ sql: 'FROM t1' }, { queried: [{ ...points[0], series: '' }] }),
  ];
  expect(saved(parts).calls).toEqual([
    { tool: 'search_tools', optional: true },
    { tool: 'create_chart', args: { type: 'bar', points } },
    { tool: 'create_chart', args: { type: 'bar' }, result: [['East', 3]] },
  ]);
});

test.each([
  ['Lunch tomorrow at 3', { $day: 1, $contains: '15:00' }],
  ['明天下午三点开会', { $day: 1, $contains: '15:00' }],
  ['Lunch next Monday at 3', { $contains: '15:00' }],
  ['Lunch on 1 February at 3', '2027-02-01T15:00'],
  ['2月1日下午三点开会', '2027-02-01T15:00'],
])('“%s” is saved so that it holds on any day', (prompt, start) => {
  const event = call('create_calendar_event', { start: '2027-02-01T15:00' }, ['start']);
  expect(saved([event], prompt).calls[0].args).toEqual({ start });
});

test('a tool that was called wrongly is still expected, once', () => {
  const invalid = () => call('get_time', { zone: 1 }, [], { times: {} });
  expect(saved([invalid(), invalid()]).calls).toEqual([{ tool: 'get_time' }]);
  expect(saved([invalid(), call('get_time', {})]).calls).toEqual([{ tool: 'get_time' }]);
});

test('the settings and files are saved, unless there are none', () => {
  const given = { settings: { instructions: 'Be brief.', temperature: 0 }, files: ['a.csv'] };
  expect(saved([], 'Go', given)).toEqual({ prompt: 'Go', calls: [], ...given });
  const bare = { settings: { model: undefined }, files: [] };
  expect(saved([], 'Go', bare)).toEqual({ prompt: 'Go', calls: [] });
});
