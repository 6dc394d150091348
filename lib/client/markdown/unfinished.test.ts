import { expect, test } from 'vitest';
import { parseFinished } from './parse-document';
import { anticipateTable, closeBlocks, closeInline, withoutUndecidedLine } from './unfinished';

test.each([
  ['a **', 'a'],
  ['a **bo', 'a **bo**'],
  ['a **bold*', 'a **bold**'],
  ['a **bold**', 'a **bold**'],
  ['**上限：**每', '**上限：**每'],
  ['**a *b', '**a *b***'],
  ['***a* b', '***a* b**'],
  ['~~old ', '~~old~~'],
  ['run `a * b', 'run `a * b`'],
  ['run `', 'run'],
  ['see [the docs](https://exa', 'see the docs'],
  ['see ![cha', 'see cha'],
  ['rose[^1', 'rose'],
  ['rose[^1]', 'rose[^1]'],
  ['list[0', 'list[0'],
  ['so \\(\\frac{a', 'so'],
  ['so $x^', 'so'],
  ['so $x^2$', 'so $x^2$'],
  ['costs $18 a', 'costs $18 a'],
  ['2 * 3 and 2*3 and snake_case', '2 * 3 and 2*3 and snake_case'],
])('unfinished %j is drawn as %j', (text, drawn) => {
  expect(closeInline(text)).toBe(drawn);
});

test.each(['-', '==', '##', '``', '2.', '|--|:', '- [x', '$$'])(
  'a last line of %j waits',
  (line) => {
    expect(withoutUndecidedLine(`Text\n${line}`)).toBe('Text\n');
  },
);

test('a last line with content shows at once', () => {
  expect(withoutUndecidedLine('Text\n- a')).toBe('Text\n- a');
  expect(withoutUndecidedLine('42')).toBe('42');
});

test('a row of cells is a table before its delimiter row arrives', () => {
  expect(anticipateTable('如下：\n| 城市 | 气')).toMatchObject({
    before: '如下：',
    table: { header: ['城市', '气'] },
  });
});

test.each(['**bo', '# **bo', '> - a\n>   - **bo', '| a | b |\n|-|-|\n| **bo', '| a | **bo'])(
  'a text cut short at %j has its span closed',
  (text) => {
    expect(JSON.stringify(closeBlocks(parseFinished(text).blocks))).toContain('"**bo**"');
  },
);
