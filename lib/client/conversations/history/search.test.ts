import { expect, test } from 'vitest';
import { fixture, openTab, says, startBrowser } from '@/e2e/support/simulated-browser';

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

test.each([
  ['徐汇**滨江**很美', '徐汇滨江很美'],
  ['un*believ*able', 'unbelievable'],
  ['见[文档](https://example.com/a)末尾', '见文档末尾'],
  ['`a*b_c[0]`', 'a*b_c[0]'],
])('%s is found as it is shown', async (answer, query) => {
  startBrowser().answers.push(says(answer));
  const tab = await openTab();
  await tab.ask('Hi');
  expect((await tab.prepareSearch())(query)).toMatchObject([
    { excerpt: { before: '', after: '' } },
  ]);
});

test('every match is found, and the newest come before the rest is read', async () => {
  startBrowser();
  const { storage, prepareSearch } = await openTab();
  for (let activeAt = 0; activeAt < 60; activeAt++) {
    const conversation = { id: `c${activeAt}`, title: 'Same', activeAt, pinned: 0, settings: {} };
    await storage.writeConversation({ conversation, messages: [] });
  }
  let early = [];
  const all = (
    await prepareSearch((search) => {
      early = search('same');
    })
  )('same');
  expect(all).toHaveLength(60);
  expect(early).toEqual(all.slice(0, 20));
});
