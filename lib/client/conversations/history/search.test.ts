import { expect, test } from 'vitest';
import { fixture, openTab, startBrowser } from '@/e2e/support/simulated-browser';

async function searchSample() {
  startBrowser();
  const tab = await openTab();
  await tab.importFile(new Blob([fixture(1, 'export.json')]));
  return tab.prepareSearch();
}

test.each([
  ['part of a Chinese sentence', '滨江', '滨江'],
  ['a question, in any case or width', 'ＢＯＯＫ', 'Book'],
  ['a tool’s arguments', 'team', 'Team'],
  ['an answer on a branch that isn’t shown', 'end.', 'end.'],
])('search finds %s', async (_what, query, match) => {
  expect((await searchSample())(query)).toMatchObject([{ excerpt: { match } }]);
});

test('every word must occur, in any of the messages', async () => {
  const search = await searchSample();
  expect(search('story lunch')).toHaveLength(1);
  expect(search('story dinner')).toEqual([]);
});
