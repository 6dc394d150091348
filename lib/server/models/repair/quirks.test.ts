import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { askWithBody } from '@/e2e/servers/infly-client';

const frame = (json) => `data: ${JSON.stringify(json)}\n\n`;
const delta = (part, finish_reason = null) => frame({ choices: [{ delta: part, finish_reason }] });
const text = (content) => delta({ content });
const entry = (index, id, name, args) => ({ index, id, function: { name, arguments: args } });
const piece = (...fields) => delta({ tool_calls: [entry(...fields)] });
const more = (args, index = 0) => piece(index, null, null, args);
const whole = (message, finish_reason) => JSON.stringify({ choices: [{ message, finish_reason }] });
const FINISH = delta({}, 'tool_calls');
const DONE = 'data: [DONE]\n\n';
const END = FINISH + DONE;
const STOP = delta({}, 'stop') + DONE;

const TOKYO = '{"timezone": "Asia/Tokyo"}';
const LIMA = '{"timezone": "America/Lima"}';
const time = (args, index = 0, id = 'a') => piece(index, id, 'get_time', args);
const tagged = (args) => `<tool_call>{"name": "get_time", "arguments": ${args}}</tool_call>`;

describe('a response with one reading yields exactly its calls', () => {
  test.each([
    ['one id on two calls', [time(TOKYO), time(LIMA, 1), END], [TOKYO, LIMA]],
    ['a call resent under its id', [time(TOKYO), time(TOKYO), END], [TOKYO]],
    ['a call resent under another index', [time(TOKYO), time(TOKYO, 1), END], [TOKYO]],
    ['a call resent with the id it lacked', [time(TOKYO, 0, null), time(TOKYO), END], [TOKYO]],
    ['a call resent with no id', [time(TOKYO, 0, null), time(TOKYO, 0, null), END], [TOKYO]],
    ['a call resent after the finish', [time(TOKYO), FINISH, time(TOKYO), END], [TOKYO]],
    [
      'arguments resent in other spacing',
      [time(TOKYO), more(TOKYO.replace(' ', '')), END],
      [TOKYO],
    ],
    ['two equal calls with their own ids', [time(LIMA), time(LIMA, 1, 'b'), END], [LIMA, LIMA]],
    ['neither ids nor indexes', [time(TOKYO, null, ''), time(LIMA, null, ''), END], [TOKYO, LIMA]],
    ['the name again on an empty last piece', [time(LIMA, 0, ''), time('', 0, ''), END], [LIMA]],
    [
      'a new id on every piece',
      [
        time(''),
        time(TOKYO.slice(0, 5), 0, 'b'),
        time(TOKYO.slice(5), 0, 'c'),
        time('', 0, 'd'),
        END,
      ],
      [TOKYO],
    ],
    [
      'a new index on every piece',
      [time('{"timezone"'), piece(1, 'a', '', ': "Asia/Tokyo"}'), END],
      [TOKYO],
    ],
    [
      'a nested object that looks cumulative',
      [time('{"a":'), more('{"a":'), more('1}}'), END],
      ['{"a":{"a":1}}'],
    ],
    [
      'a placeholder before cumulative text',
      [time('{}'), more('{"time'), more(TOKYO), END],
      [TOKYO],
    ],
    ['a placeholder object', [time({}), more(TOKYO), END], [TOKYO]],
    ['a finish between two calls', [time(TOKYO), FINISH, time(LIMA, 1, 'b'), END], [TOKYO, LIMA]],
    ['finish_reason stop', [time(TOKYO), STOP], [TOKYO]],
    ['a blank finish_reason', [time(''), delta({}, ''), more(TOKYO), END], [TOKYO]],
    ['anything after [DONE]', [`${time(TOKYO)}${END}${time(LIMA, 1, 'b')}data: {\n\n`], [TOKYO]],
    ['named heartbeats', [time(TOKYO), 'event: ping\ndata: 1 2\n\ndata: ping\n\n', END], [TOKYO]],
    ['a null error', [time(TOKYO), frame({ error: null, choices: null }), END], [TOKYO]],
    ['no blank lines', [(time(TOKYO) + END).replaceAll('\n\n', '\n')], [TOKYO]],
    ['no last newline', [time(TOKYO), FINISH.trimEnd()], [TOKYO]],
    [
      'function_call',
      [
        delta({ function_call: { name: 'get_time' } }),
        delta({ function_call: { arguments: LIMA } }, 'function_call'),
      ],
      [LIMA],
    ],
    [
      'a second choice',
      [
        time(TOKYO),
        frame({
          choices: [{ index: 1, delta: { tool_calls: [entry(0, 'b', 'get_time', LIMA)] } }],
        }),
        END,
      ],
      [TOKYO],
    ],
    [
      'a JSON body with one index and no ids',
      [
        whole({
          tool_calls: [entry(0, '', 'get_time', TOKYO), entry(0, '', 'get_time', JSON.parse(LIMA))],
        }),
      ],
      [TOKYO, LIMA],
    ],
    [
      'a message that sums up the deltas',
      [
        time(TOKYO),
        `data: ${whole({ tool_calls: [entry(0, 'b', 'get_time', TOKYO)] }, 'stop')}\n\n`,
      ],
      [TOKYO],
    ],
    [
      'two tagged calls after a thought',
      [text(`<think>${tagged('{}')}</think>\n${tagged(TOKYO)}\n${tagged(LIMA)}`), STOP],
      [TOKYO, LIMA],
    ],
    [
      'fragments under `message`',
      ['', TOKYO]
        .map((args) => `data: ${whole({ tool_calls: [entry(0, 'a', 'get_time', args)] })}\n\n`)
        .concat(END),
      [TOKYO],
    ],
    ['a call both tagged and parsed', [text(tagged(TOKYO)), time(TOKYO), END], [TOKYO]],
  ])('%s', async (_, frames, inputs) => {
    const result = await askWithBody(frames);
    expect(result.error).toBeUndefined();
    expect(result.calls.map(({ input }) => input)).toEqual(inputs.map((json) => JSON.parse(json)));
    expect(result.all('call-start').map(({ id }) => id)).toEqual(result.calls.map(({ id }) => id));
    expect(result.text).toBe('');
  });
});

describe('a response that is in doubt yields no call', () => {
  test.each([
    ['an error event', [time(TOKYO), 'event: error\ndata: overloaded\n\n', END], 'model-failed'],
    [
      'an error after the finish',
      [time(TOKYO), FINISH, frame({ error: 'boom' }), DONE],
      'model-failed',
    ],
    [
      'a flat error',
      [time(TOKYO), frame({ object: 'error', message: 'boom' }), END],
      'model-failed',
    ],
    ['a bare error line', [time(TOKYO), '{"error": {"message": "boom"}}\n', END], 'model-failed'],
    ['an error code', [time(TOKYO), frame({ code: 50001, choices: [] }), END], 'model-failed'],
    ['an aborted generation', [time(TOKYO), delta({}, 'abort'), DONE], 'model-failed'],
    ['a content filter', [time(TOKYO), delta({}, 'content_filter'), DONE], 'moderation'],
    ['the limit after a whole call', [time(TOKYO), delta({}, 'length'), END], 'call-cut-off'],
    [
      'the limit in a JSON body',
      [whole({ tool_calls: [entry(0, 'a', 'get_time', '')] }, 'length')],
      'call-cut-off',
    ],
    ['a name and then only [DONE]', [time(''), DONE], 'response-cut'],
    ['a call begun after the finish', [time(TOKYO), FINISH, time('', 1, 'b')], 'response-cut'],
    [
      'a frame that lost its start',
      [time('{"a": "x'), more('y').slice(9), more('"}'), END],
      'response-corrupt',
    ],
    [
      'a piece of the wrong type',
      [time('{"a": "x'), delta({ tool_calls: ['y'] }), more('"}'), END],
      'response-corrupt',
    ],
    [
      'a piece that fits two calls',
      [time('{"a": "', null), time('{"a": "', null, 'b'), more('x"}', null), END],
      'call-unclear',
    ],
    [
      'a name that changes',
      [time('{"a"'), piece(0, 'a', 'get_weather', ': 1}'), END],
      'call-unclear',
    ],
    ['a nameless call beside a good one', [time(TOKYO), more(LIMA, 1), END], 'call-unclear'],
    ['a tagged call after prose', [text(`Let me look.\n${tagged(TOKYO)}`), STOP], 'call-unclear'],
    ['a tagged call that is not JSON', [text(tagged('{oops}')), STOP], 'call-unclear'],
    ['only reasoning', [delta({ reasoning: 'Hm.' }), STOP], 'response-empty'],
    ['only white space', [text(' \n'), STOP], 'response-empty'],
    ['a web page', ['<!doctype html>'], 'wrong-endpoint'],
    ['endless text', [text('x'.repeat(2_000_001)), STOP], 'response-too-large'],
    [
      'endless calls',
      [...Array(129).keys()].map((i) => time('{}', i, `c${i}`)),
      'response-too-large',
    ],
  ])('%s', async (_, frames, code) => {
    expect((await askWithBody(frames)).error?.code).toBe(code);
  });

  test.each([
    ['other arguments under one id', [time(TOKYO), time(LIMA)]],
    ['more keys after the closing brace', [time(TOKYO), more(', "a": 1}')]],
    ['a placeholder and then half an object', [time('{}'), more('{"timezone": "As')]],
    ['a list', [time('[1]')]],
    ['a lost character', [time('{"location": "上\uFFFD"}')]],
    ['nesting without end', [time(`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`)]],
  ])('%s', async (_, frames) => {
    const { calls } = await askWithBody([...frames, END]);
    expect(calls).toEqual([
      { id: expect.any(String), name: 'get_time', malformed: expect.any(String) },
    ]);
  });
});

test.each([
  `Write ${tagged(TOKYO)} to call it.`,
  `${tagged(TOKYO)} is the format.`,
  `Like so: \`${tagged(TOKYO)}\``,
  'Models put thoughts in <think>tags</think>.',
  '<thin',
])('quoted tags stay text: %s', async (reply) => {
  const result = await askWithBody([...[...reply].map(text), STOP]);
  expect(result).toMatchObject({ text: reply, calls: [], reasoning: '', finish: 'stop' });
});

test('a tool is announced by its whole name, even when another name starts it', async () => {
  const tools = ['find', 'find_all'].map((name) => ({ type: 'function', name, inputSchema: {} }));
  const frames = [
    piece(0, 'a', 'find'),
    piece(0, '', '_all'),
    more('{}'),
    piece(1, 'b', 'nope', '{}'),
  ];
  const result = await askWithBody([...frames, END], { tools });
  expect(result.all('call-start').map(({ name }) => name)).toEqual(['find_all', 'nope']);
  expect(result.repairs).toEqual(['split-name']);
});

test('ids differ between responses although the server reuses its own', async () => {
  const [first, second] = await Promise.all([1, 2].map(() => askWithBody([time(TOKYO), END])));
  expect(first.calls[0].id).not.toBe(second.calls[0].id);
  expect(first.repairs).toEqual([]);
});

test('a burst of fragments is merged, and each is still recorded', async () => {
  const frames = [time('{"a": "'), ...Array(1000).fill(more('xy')), more('"}'), END];
  const result = await askWithBody([frames.join('')]);
  expect(result.all('call-delta')).toHaveLength(1);
  expect(result.all('call-fragments')[0].sizes).toEqual([7, ...Array(1000).fill(2), 2]);
});

test('an integer that a double would round keeps its digits', async () => {
  const { calls } = await askWithBody([
    time('{"id": 9007199254740993, "share": 0.3333333333333333333}'),
    END,
  ]);
  expect(calls[0].input).toEqual({ id: '9007199254740993', share: 1 / 3 });
});

test('any arguments, cut anywhere and sent with any mix of quirks, arrive unchanged', async () => {
  // A long integer arrives as a string of its digits.
  const value = fc
    .jsonValue({ maxDepth: 3 })
    .filter((one) => !/(?<![.\d])\d{16}/.test(JSON.stringify(one)));
  const input = fc.dictionary(fc.constantFrom('a', 'b', '城'), value, { minKeys: 1 });
  const call = fc.record({ input, size: fc.integer({ min: 1, max: 12 }) });
  const quirks = fc.subarray([
    'cumulative',
    'resent',
    'placeholder',
    'renamed',
    'index-zero',
    'no-index',
  ]);
  await fc.assert(
    fc.asyncProperty(fc.array(call, { minLength: 1, maxLength: 3 }), quirks, async (calls, mix) => {
      const frames = calls.flatMap(({ input, size }, position) => {
        const json = JSON.stringify(input);
        const index = mix.includes('no-index') ? null : mix.includes('index-zero') ? 0 : position;
        const fragments = [];
        for (let at = 0; at < json.length; at += size) {
          fragments.push(json.slice(mix.includes('cumulative') ? 0 : at, at + size));
        }
        if (mix.includes('resent')) fragments.push(json);
        const start = (args) => time(args, index, `id${position}`);
        const next = mix.includes('renamed') ? start : (args) => more(args, index);
        return [start(mix.includes('placeholder') ? '{}' : ''), ...fragments.map(next)];
      });
      const result = await askWithBody([frames.join('') + END]);
      expect(result.calls.map((finished) => JSON.stringify(finished.input))).toEqual(
        calls.map((sent) => JSON.stringify(sent.input)),
      );
    }),
    { seed: 3, numRuns: 300 },
  );
});
