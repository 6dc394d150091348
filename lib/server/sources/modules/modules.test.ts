import { expect, test } from 'vitest';
import { deployTools, folderWith } from '@/e2e/support/deploy-tools';

const OWN = `
import 'server-only';
import { tool } from 'ai';
import { defineTool } from 'infly-chat';
import { z } from 'zod';
import { Shelf, count } from './lib/shelves.js';

export const LIMIT: number = 3;
export const stock = tool({
  description: 'Counts a shelf.',
  inputSchema: z.object({ shelf: z.enum(Shelf) }),
  execute: async ({ shelf }) => ({ count: count(shelf) }),
});
export const order = defineTool({
  name: 'ignored',
  description: 'Orders more.',
  approval: 'required',
  input: z.object({}),
  run: () => 'ordered',
});
export const inBrowser = tool({ inputSchema: z.object({}) });
`;
const SHELVES = `export enum Shelf { Top = 'top' }\nexport const count = (shelf: Shelf) => shelf.length;`;

const deploy = (files) =>
  deployTools({ modules: { own: { path: 'own.ts' } } }, { INFLY_CHAT_DIR: folderWith(files) });

test('the owner’s TypeScript runs from a folder in which nothing is installed', async () => {
  const { call, tool, source } = await deploy({ 'own.ts': OWN, 'lib/shelves.ts': SHELVES });
  expect((await call('own_stock', { shelf: 'top' })).output).toEqual({ count: 3 });
  expect((await call('own_stock', { shelf: 'low' })).issues).toContain('top');
  expect((await tool('own_stock')).approval).toBeUndefined();
  expect(await tool('own_order')).toMatchObject({ approval: 'required', source: { name: 'own' } });
  expect((await source('own')).skipped).toMatchObject([
    { id: 'inBrowser', problem: { detail: expect.stringContaining('no execute') } },
  ]);
});

test.each([
  [{}, "Cannot find module 'own.ts'"],
  [{ 'own.ts': 'export const = 1;' }, 'own.ts:1'],
  [{ 'own.ts': "import 'not-installed';" }, 'not-installed'],
])('a module that can’t be loaded says why (%#)', async (files, words) => {
  const { problem } = await (await deploy(files)).source('own');
  expect(problem).toMatchObject({
    code: 'module-unreadable',
    detail: expect.stringContaining(words),
  });
});
