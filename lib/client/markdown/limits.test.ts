import { expect, test } from 'vitest';
import { lexInline } from './lex-inline';
import { isBoundedTex } from './math/is-bounded-tex';
import { NO_LINKS, parseDocument } from './parse-document';
import { MAX_PIECE, splitParagraph } from './split-paragraph';

const depthOf = (value) =>
  value && typeof value === 'object' ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

test.each(['>', '- ', '> 1. '])('%j nested 5,000 deep is cut off, and its text kept', (mark) => {
  const { blocks } = parseDocument(`${mark.repeat(5000)}the end`);
  expect(depthOf(blocks)).toBeLessThan(60);
  expect(JSON.stringify(blocks)).toContain('the end');
});

test('emphasis nested 500 deep is cut off, and its text kept', () => {
  const text = `${'*a '.repeat(500)}b${' c*'.repeat(500)}`;
  const tokens = lexInline(text, NO_LINKS);
  expect(depthOf(tokens)).toBeLessThan(20);
  expect(tokens.map((token) => token.raw).join('')).toBe(text);
});

test('a huge paragraph is cut between sentences, never inside a span, and loses nothing', () => {
  const text = 'It is **late. Very** late. '.repeat(2000);
  const pieces = splitParagraph(text);
  expect(pieces.join('')).toBe(text);
  for (const piece of pieces) {
    expect(piece.length).toBeLessThanOrEqual(MAX_PIECE);
    expect(piece).toMatch(/^It is/);
  }
});

test('TeX that could expand without bound is refused', () => {
  expect(isBoundedTex('\\def\\a#1{\\a{#1#1}}\\a x')).toBe(false);
  expect(isBoundedTex(`${'\\sqrt{'.repeat(50)}x${'}'.repeat(50)}`)).toBe(false);
  expect(isBoundedTex('\\left\\{\\frac{\\sqrt{x^{2}}}{2}\\right.')).toBe(true);
});
