import { expect, test } from 'vitest';
import { TextIndex } from './text-index';

const indexOf = (...texts) => new TextIndex(texts.map((text) => [{ text }]));
const found = (matches) => matches.map((match) => match.index);

test.each([
  ['refunding', 'Refunds a charge'],
  ['pull request', 'listPullRequests'],
  ['server', 'HTTPServer'],
  ['url', 'signedURLs'],
  ['github', 'GitHub'],
  ['issue', 'list_issues'],
  ['明天的天气怎么样', '查询天气预报'],
  ['猫', '领养一只猫咪'],
  ['pdf', '导出ＰＤＦ文件'],
  ['2031', 'Revenue in 2031年'],
  ['погода', 'Погода в городе'],
])('“%s” finds “%s”', (query, text) => {
  expect(found(indexOf('Something else', text, '其他').search(query, 5))).toEqual([1]);
});

test('a rare word, a heavy field and a short text each count for more', () => {
  expect(indexOf('red fox', 'red hen', 'blue owl').search('red blue', 1)[0].index).toBe(2);
  expect(indexOf('fox and many other animals', 'fox').search('fox', 1)[0].index).toBe(1);
  const weighted = new TextIndex([
    [{ text: 'hen', weight: 3 }, { text: 'fox' }],
    [{ text: 'fox', weight: 3 }, { text: 'hen' }],
  ]);
  expect(found(weighted.search('fox', 2))).toEqual([1, 0]);
});

test('the limit counts only allowed documents, and ties keep their order', () => {
  const index = indexOf('fox', 'fox', 'fox', 'fox');
  expect(found(index.search('fox', 2, (at) => at > 0))).toEqual([1, 2]);
});

test('nothing is found for an empty query or in an empty index', () => {
  expect(indexOf('fox', '').search(' ?! ', 5)).toEqual([]);
  expect(indexOf().search('fox', 5)).toEqual([]);
});
