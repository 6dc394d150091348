import { expect, test } from 'vitest';
import { findScene } from './find-scene';

test.each([
  ['how did revenue grow in the last 6 months', 'revenue'],
  ['Why did refunds spike?', 'cause'],
  ['上月退款为什么暴增', 'cause'],
  ['Which customers are at risk of churning?', 'customers'],
  ['哪些客户可能流失', 'customers'],
  ['Please refund the biggest damage claim', 'refund'],
  ['Show me recent refunds', 'latest'],
  ['Refund the smallest open damage claim', undefined],
  ['Why did refunds fall last month?', undefined],
  ['How has revenue grown in the South?', undefined],
])('“%s” is the scene %s', (question, scene) => expect(findScene(question)).toBe(scene));
