import { expect, test, vi } from 'vitest';
import { indexTools } from './search-tools';

const tool = (name, description, more = {}) => ({
  spec: { name, title: name },
  description,
  parameters: { type: 'object' },
  ...more,
});
const TOOLS = [
  tool('hub_createIssueComment', 'Create an issue comment\nCreates a comment on an issue.'),
  tool('hub_createIssue', 'Create an issue\nAnyone who can read the repository may do so.'),
  tool('add', 'Sums two numbers'),
  tool('hub_add_label', 'Adds a label'),
  tool('forecast', '查询城市的天气预报'),
  tool('clock', 'Tells the hour', { spec: { name: 'clock', title: { en: 'Time', zh: '时间' } } }),
  tool('shop_op1', '', { source: { name: 'shop', tags: ['billing'], route: 'POST /refunds' } }),
  tool('book', '<p>Books a visit.</p> https://example.com/manual', {
    parameters: {
      properties: {
        providers: { items: { anyOf: [{ enum: ['Dentist', { toString: 1 }] }] } },
        postcode: { description: 'Of the clinic' },
      },
    },
  }),
];

async function search(query, allow = () => true, tools = TOOLS) {
  return (await indexTools(tools)).search(query, allow).map(({ spec }) => spec.name);
}

test.each([
  ['create issue', 'hub_createIssue'],
  ['commenting on issues', 'hub_createIssueComment'],
  ['明天上海天气怎么样', 'forecast'],
  ['现在的时间', 'clock'],
  ['refund', 'shop_op1'],
  ['billing', 'shop_op1'],
  ['I need a dentist', 'book'],
  ['postcode', 'book'],
  ['clinic', 'book'],
  ['add', 'add'],
  ['add a label', 'hub_add_label'],
  ['create an issue comment, then shop_op1', 'shop_op1'],
])('“%s” finds %s first', async (query, name) => {
  expect((await search(query))[0]).toBe(name);
});

test.each(['', 'the', 'zebra', 'p', 'manual'])('“%s” finds nothing', async (query) => {
  expect(await search(query)).toEqual([]);
});

test('a tool that is not allowed is never found, even by name, and takes no place', async () => {
  const tools = Array.from({ length: 300 }, (_, at) => tool(`mail_${at}`, 'Sends mail'));
  const found = await search('mail_7', (one) => tools.indexOf(one) >= 280, tools);
  expect(found).toEqual(tools.slice(280, 290).map(({ spec }) => spec.name));
});

test('other work runs while slow tools are indexed', async ({ onTestFinished }) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 10));
  onTestFinished(() => clock.mockRestore());
  const otherWork = new Promise((resolve) => setImmediate(resolve, 'other work'));
  expect(await Promise.race([indexTools(TOOLS), otherWork])).toBe('other work');
});
