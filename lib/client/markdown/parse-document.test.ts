import fc from 'fast-check';
import { Lexer } from 'marked';
import { expect, test, vi } from 'vitest';
import { parseDocument, parseFinished } from './parse-document';

const LINES = [
  ...[
    '',
    '',
    '',
    'plain words',
    '**退款：**八百元',
    '#tag',
    '# Title',
    '===',
    '---',
    '***',
    '2024 年',
  ],
  ...['- item', '- item', '* star', '1. one', '2. two', '3) three', '- [x] done', '  - nested'],
  ...['   more', '    indented', '\ttabbed', '> quote', '> - quoted item', '>', '<div>'],
  ...['```', '```js', '~~~', '  ```', '$$', '$$x$$', '\\[', '\\]', 'a = b'],
  ...['| a | b |', '| a | b |\n|---|--:|', '|---|---|', '| 1 | $P(A|B)$ |', 'a | b'],
  ...['\\begin{cases}', '\\end{cases}', '| `a|b` | 2 | 3 |', '[^note]: text'],
  ...['see [docs]', '[docs]: https://a.test', '[docs]: https://b.test "B"'],
];
const run = fc.tuple(fc.constantFrom(...LINES), fc.constantFrom(1, 1, 1, 1, 2, 7));
const markdown = fc
  .tuple(fc.array(run, { maxLength: 24, size: 'max' }), fc.constantFrom('\n', '\n', '\r\n'))
  .map(([runs, end]) => runs.flatMap(([line, times]) => Array(times).fill(line)).join(end));

const shown = ({ blocks, links }) =>
  JSON.stringify({ blocks, links: Object.entries(links).sort() });

function expectEveryStepToMatch(text, steps) {
  let document: ReturnType<typeof parseDocument> | undefined;
  for (let end = 0, step = 0; end < text.length; step++) {
    end += steps[step % steps.length];
    document = parseDocument(text.slice(0, end), document);
    expect(shown(document)).toBe(shown(parseDocument(text.slice(0, end))));
  }
}

test('at every step, a stream parses as the same text does in one piece', () => {
  const steps = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  fc.assert(fc.property(markdown, steps, expectEveryStepToMatch), { seed: 4, numRuns: 400 });
});

test.each(['\n===\n', '\n\nNext.', '\n| a | b |\n|-|-|\n| 1 | 2 |', '\n- item'])(
  'a very long paragraph followed by %j parses as it does in one piece',
  (ending) => {
    for (const sentence of ['It is **late. Very** late. ', '一句话。', 'A line\n', '😀x']) {
      expectEveryStepToMatch(sentence.repeat(9000 / sentence.length) + ending, [97]);
    }
  },
);

test('a finished text keeps the blocks that were drawn rightly, and replaces the others', () => {
  const streamed = parseDocument('# A\n\nb\n\nc');
  const finished = parseFinished('# A\n\nb\n\nc\n---', streamed);
  expect(shown(finished)).toBe(shown(parseDocument('# A\n\nb\n\nc\n---')));
  const kept = finished.blocks.map((block, index) => block === streamed.blocks[index]);
  expect(kept).toEqual([true, true, false]);
});

test('text that shrinks or changes is parsed afresh', () => {
  const long = parseDocument('# A\n\nb\n\nc\n\nd\n\ne');
  expect(shown(parseDocument('# A', long))).toBe(shown(parseDocument('# A')));
  const other = '# Z\n\nb\n\nc\n\nd\n\ne, f';
  expect(shown(parseDocument(other, long))).toBe(shown(parseDocument(other)));
});

test.each([
  ['table', '| a | b |\n|-|-|\n', '| 一 | two |\n'],
  ['list', '', '1. an item\n   - with a child\n'],
  ['loose list', '', '- [ ] a task\n\n'],
  ['code block', '```js\n', 'let a = 1;\n\n'],
  ['paragraph', '', 'One more **bold** sentence. '],
  ['answer', '', '## Title\n\nSome text.\n\n'],
])('only the end of a long %s is lexed again', (_, head, part) => {
  const text = head + part.repeat(2000);
  const before = parseDocument(text);
  const lex = vi.spyOn(Lexer.prototype, 'blockTokens');
  parseDocument(text + part, before);
  expect(Math.max(...lex.mock.calls.map(([source]) => source.length))).toBeLessThan(3500);
  lex.mockRestore();
});

test.each([
  ['| `a | b` | c |', ['`a | b`', 'c']],
  ['| a | b | c |', ['a', 'b | c']],
  ['| a | b | |', ['a', 'b']],
])('the row %j loses nothing in a table of two columns', (row, cells) => {
  expect(parseFinished(`| x | y |\n|-|-|\n${row}`).blocks[0].parts).toEqual([cells]);
});
