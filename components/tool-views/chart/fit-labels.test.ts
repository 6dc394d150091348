import { expect, test } from 'vitest';
import { fitLabels } from './fit-labels';

test.each([
  [['Infrastructure', 'Communications', 'Manufacturing', 'Transportation', 'Pharmaceuticals']],
  [Array.from({ length: 12 }, (_, index) => `华东区第${index}事业部`)],
])('on a phone, every bar of %j keeps its whole label', (texts) => {
  const { labels } = fitLabels(texts, 280, 40, true);
  expect(labels.map(({ lines }) => lines.join(''))).toEqual(texts);
});
