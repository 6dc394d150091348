import { expect, test } from 'vitest';
import { z } from 'zod';
import { deployTools, folderWith } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';

const ticket = (id) => ({
  id,
  state: id % 3 ? 'open' : 'closed',
  owner: id % 5 ? `Person ${id}` : null,
  body: `Ticket ${id} says that the export is slow and that nobody has answered for a week now.`,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`field_${at}`, id * at])),
});

async function deploy(config = {}, env = {}) {
  await (await deployTools(config, env)).overview();
  const { playTurn } = await import('@/e2e/support/play-turn');
  const { defineTool } = await import('@/lib/tools/define-tool');
  const list = defineTool({
    name: 'list',
    description: 'Tickets',
    input: z.object({ week: z.number() }),
    run: ({ week }) => Array.from({ length: 56 }, (_, at) => ticket(week * 100 + at)),
  });
  return (messages, calls, more) => playTurn(messages, calls, { tools: [list], ...more });
}

const withFile = (text) => ({
  ...question(text),
  parts: [
    ...question(text).parts,
    {
      type: 'file',
      mediaType: 'text/csv',
      filename: 'targets.csv',
      url: `data:text/csv;base64,${btoa('region,target\nEast,5\nWest,7')}`,
    },
  ],
});

test('after 60 turns and 90 tables the model has the person’s words, its file, and a way to the rest', async () => {
  const play = await deploy();
  // As a tokenizer that packs text well would count.
  const countTokens = ({ prompt, tools }) =>
    Math.round(JSON.stringify([prompt, tools]).length / 3.8);
  const messages = [];
  const requests = [];
  for (let turn = 0; turn < 60; turn++) {
    messages.push((turn === 0 ? withFile : question)(`Rule ${turn}: count only what is open.`));
    const calls = [
      ['list', { week: turn }],
      ...(turn % 2 ? [['query_data', { sql: `SELECT ${turn} AS n` }]] : []),
    ];
    const played = await play(messages, calls, { id: 'long', countTokens });
    played.message.parts.at(-1).text = 'Open tickets rose again this week. '.repeat(40);
    messages.push(played.message);
    requests.push(...played.requests);
  }
  const sql = `SELECT name FROM all_tables WHERE origin LIKE '%"week":2}%'`;
  const last = await play([...messages, question('And week 2?')], [['query_data', { sql }]], {
    id: 'long',
    countTokens,
  });
  expect(last.calls[0].output.rows).toEqual([['t5']]);

  const seen = JSON.stringify(last.requests[0].prompt);
  expect(seen.match(/Rule \d+:/g)).toHaveLength(60);
  expect(seen).toMatch(/t1: file \\"targets.csv.*?2 rows\. Columns: region VARCHAR, target BIGINT/);
  expect(seen).toMatch(/t\d+: list .*?56 rows\. Columns: id.*?field_11/);
  const sizes = requests.map(countTokens);
  expect(Math.max(...sizes)).toBeLessThan(32_000 - 4096);

  const starts = requests.map(({ prompt, tools }) => JSON.stringify([tools, prompt]).slice(0, -2));
  const kept = starts.filter((one, at) => one.startsWith(starts[at - 1]));
  expect(kept.length).toBeGreaterThan(requests.length * 0.8);
}, 60_000);

test('the context is used up to what the model counts, and no further', async () => {
  const play = await deploy();
  const history = Array.from({ length: 80 }, (_, at) => [
    question(`第 ${at} 问`),
    {
      id: `a${at}`,
      role: 'assistant',
      parts: [{ type: 'text', text: '销售额持续增长。'.repeat(100) }],
    },
  ]).flat();
  for (const [id, perCharacter] of [
    ['tight', 0.7],
    ['loose', 2],
  ]) {
    const countTokens = ({ prompt }) =>
      JSON.stringify(prompt).match(/[^ -~]/g).length * perCharacter + 1000;
    const calls = Array.from({ length: 6 }, (_, at) => ['calculate', { expression: `${at}+1` }]);
    const { requests } = await play([...history, question('Go')], calls, { id, countTokens });
    expect(countTokens(requests.at(-1))).toBeGreaterThan(18_000);
    expect(countTokens(requests.at(-1))).toBeLessThan(32_000 - 4096);
  }
});

test('columns come with their values, a schema is given once, and text can be read in full', async () => {
  const play = await deploy();
  const read = { table: 't1', columns: ['body'] };
  const { told } = await play(
    [question('Go')],
    [
      ['list', { week: 0 }],
      ['list', { week: 1 }],
      ['read_table', read],
      ['read_table', { ...read, from_row: 50 }],
    ],
  );
  expect(told[0]).toContain(
    "id BIGINT (0 to 55), state VARCHAR ('open', 'closed'), owner VARCHAR (has nulls)",
  );
  expect(told[1]).toContain('It has the columns of t1.');
  expect(told[1]).not.toContain('field_3');
  expect(told[2]).toContain(ticket(40).body);
  expect(told[3]).toContain('Rows 50 to 56 of 56."');
});

test('beside a table that it has seen in part, a chart’s points are the person’s or come from SQL', async () => {
  const play = await deploy();
  const chart = (value) => [
    'create_chart',
    { type: 'bar', title: 'T', points: [{ label: 'a', value }] },
  ];
  const { calls } = await play(
    [question('Our goal is 1,250.')],
    [['list', { week: 0 }], chart(11), chart(1250)],
  );
  expect(calls.map(({ state }) => state)).toEqual(['done', 'failed', 'done']);
});

test.each([
  ['twenty steps', (at) => `${at}+1`, 19],
  ['a loop', () => '1+1', 2],
])('after %s the model answers from what it has, and can go on', async (_, expression, ran) => {
  const play = await deploy();
  const calls = Array.from({ length: 30 }, (_, at) => [
    'calculate',
    { expression: expression(at) },
  ]);
  const { reply, requests, calls: made } = await play([question('Go')], calls);
  expect(made.filter(({ state }) => state === 'done')).toHaveLength(ran);
  expect(JSON.stringify(requests.at(-1).prompt.at(-1))).toContain('last step');
  expect(reply).toMatchObject({ status: 'cut-off', isUnfinished: true, problem: undefined });
  expect(reply.parts.at(-1).text).toBe('Done.');
});

test('the model is given instructions.md, each source’s description, and which tools ask first', async () => {
  const INFLY_CHAT_DIR = folderWith({
    'instructions.md': '\ufeffA key account bills over ¥1m.\r\n',
    'own.ts':
      "import { z } from 'zod'; export const pay = { inputSchema: z.object({}), needsApproval: true, execute() {} };",
  });
  const play = await deploy(
    { modules: { own: { path: 'own.ts', description: 'Our ledger.' } } },
    { INFLY_CHAT_DIR },
  );
  const [{ prompt, tools }] = (await play([question('Go')], [])).requests;
  expect(prompt[0].content).toMatch(/\nA key account bills over ¥1m\.\n.*Our ledger\./s);
  expect(
    tools.filter(({ description }) => description.includes('approve each')).map(({ name }) => name),
  ).toContain('own_pay');
});
