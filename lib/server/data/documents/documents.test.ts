import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { PASSAGE_TOKENS } from './passages';
import { readFrom } from './read-from';
import { searchDocument } from './search-document';

const filler = '双方应当遵守本合同的各项约定。Both parties keep to the terms. '.repeat(40);
const contract = {
  paged: true,
  pages: [
    filler,
    `${filler}逾期付款的违约金为每日万分之五。${filler}`,
    '',
    `${filler}The warranty lasts 18 months.`,
  ],
};

test.each([
  ['违约金是多少', 2, '万分之五'],
  ['how long is the warranty', 4, '18 months'],
])('a search for “%s” finds its page', async (query, page, text) => {
  const { passages } = await searchDocument(contract, query, 1000);
  expect(passages[0]).toMatchObject({ page, text: expect.stringContaining(text) });
});

test('a search keeps to its budget, and lists what did not fit', async () => {
  const { passages, more } = await searchDocument(contract, '合同', 700);
  expect(estimateTokens(passages.map(({ text }) => text).join(''))).toBeLessThanOrEqual(700);
  expect(more.length).toBeGreaterThan(5);
  expect(await searchDocument(contract, 'zebra', 700)).toEqual({ passages: [], more: [] });
});

test('reading starts at the first text on or after a page', () => {
  expect(readFrom(contract, { page: 3 }, 400)).toMatchObject({
    passages: [{ page: 4 }],
    next: { page: 4 },
    pageCount: 4,
  });
  expect(readFrom(contract, { page: 5 }, 400)).toMatchObject({ passages: [], next: undefined });
});

test('reading on gives all of any text once, within the budget and with no character split', () => {
  const run = fc.tuple(fc.constantFrom('word ', '中文', '。', '\n\n', '😀', '7', 'a'), fc.nat(500));
  const text = fc
    .array(run)
    .map((runs) => runs.map(([unit, count]) => unit.repeat(count)).join(''));
  const property = fc.property(
    text,
    fc.integer({ min: PASSAGE_TOKENS, max: 2000 }),
    (page, budget) => {
      const document = { pages: [page], paged: false };
      let read = '';
      for (let next = { passage: 1 }; next; ) {
        const excerpt = readFrom(document, next, budget);
        const texts = excerpt.passages.map((passage) => passage.text);
        expect(estimateTokens(texts.join(''))).toBeLessThanOrEqual(budget);
        expect(texts.every((one) => one.isWellFormed())).toBe(true);
        read += texts.join('');
        next = excerpt.next;
      }
      expect(read.replace(/\s/g, '')).toBe(page.replace(/\s/g, ''));
    },
  );
  fc.assert(property, { seed: 13 });
});
