import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '@/e2e/servers/listen';
import { folderWith } from '@/e2e/support/deploy-tools';
import { parseConfig } from '@/lib/server/config/config';

const guide = readFileSync('docs/tools.md', 'utf8');
const blocksOf = (language) =>
  [...guide.matchAll(new RegExp(`\`\`\`${language}\\r?\\n(.+?)\`\`\``, 'gs'))].map(
    ([, code]) => code,
  );

test('the one-file tool in docs/tools.md runs', async () => {
  const stock = await listen(({ url }, response) => {
    response.end(JSON.stringify({ count: url === '/?sku=TEA-042&warehouse=shanghai' ? 12 : 0 }));
  });
  onTestFinished(stock.close);
  vi.stubEnv('STOCK_URL', stock.url);

  // The copy lies outside the project, so it is told where its imports are.
  const code = blocksOf('ts')
    .find((block) => block.includes('checkStock'))
    .replace("'./define-tool'", "'@/lib/tools/define-tool'")
    .replace("'zod'", JSON.stringify(resolve('node_modules/zod/index.js')));
  const { checkStock } = await import(
    join(folderWith({ 'check-stock.ts': code }), 'check-stock.ts')
  );

  expect(checkStock.spec.schema.properties.sku.label.zh).toBe('商品');
  expect(checkStock.parameters.properties.sku).not.toHaveProperty('label');
  expect(checkStock.check({ sku: 'TEA-042', warehouses: ['paris'] }).ok).toBe(false);

  const progress = vi.fn();
  const { run } = checkStock.check({ sku: 'TEA-042', warehouses: ['shanghai', 'chengdu'] });
  expect((await run({ signal: new AbortController().signal, progress })).output).toEqual([
    { warehouse: 'shanghai', count: 12 },
    { warehouse: 'chengdu', count: 0 },
  ]);
  expect(progress).toHaveBeenLastCalledWith({ done: 1, total: 2 });
  await expect(run({ signal: AbortSignal.abort(), progress })).rejects.toThrow('aborted');
});

test('the configurations in docs/tools.md are valid', () => {
  const configs = blocksOf('json').map(
    (TOOLS_CONFIG) => parseConfig({ TOOLS_CONFIG, TICKETS_TOKEN: 'token' }).tools,
  );
  expect(configs.map(({ sources }) => sources.length)).toEqual([1, 3, 1, 0]);
  expect(configs.flatMap(({ ignoredKeys }) => ignoredKeys)).toEqual([]);
});
