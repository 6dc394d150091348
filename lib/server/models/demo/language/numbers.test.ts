import { expect, test } from 'vitest';
import { inFigures } from './numbers';

test.each(
  `十二=12 两百=200 三百五=350 三百五十=350 一千零五=1005 一万=10000 两万五=25000 两万零五=20005
  二十五万八=258000 一亿两千万=120000000 一万亿=1000000000000 三点一四=3.14 零点零五=0.05 一点五万=15000
  1.5万=15000 3千=3000 1万5=15000 2万3000=23000 1.1k=1100 1,200=1,200 三四百=NaN 十五六=NaN`
    .split(/\s+/)
    .map((pair) => pair.split('=')),
)('%s is %s', (written, figures) => {
  expect(inFigures(written)).toBe(figures);
});
