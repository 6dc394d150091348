import AxeBuilder from '@axe-core/playwright';
import { freePort } from './servers/listen';
import { startMcp } from './servers/mcp';
import { startApp } from './support/start-app';
import { expect, send, test } from './support/test';

const TOKEN = 'secret-0123456789';
const ACCESS_CODE = 'open-sesame';

test.use({ baseURL: undefined });

test('an MCP server’s tools get live cards, and the panel lists every source', async ({
  page,
  infly,
}) => {
  let finish = () => {};
  const mcp = await startMcp((server) => {
    server.registerTool('report', { annotations: { readOnlyHint: true } }, async (extra) => {
      const params = {
        progressToken: extra._meta.progressToken,
        progress: 1,
        total: 4,
        message: 'Counting',
      };
      await extra.sendNotification({ method: 'notifications/progress', params });
      await new Promise((resolve) => {
        finish = resolve;
      });
      const text = `Refused ${extra.requestInfo.headers.authorization}`;
      return { isError: true, content: [{ type: 'text', text }] };
    });
  });
  const ref = {
    url: `${mcp.url}/mcp`,
    headers: { Authorization: TOKEN },
    include: ['report', 'get-tiny-image'],
  };
  const spec = 'node_modules/@readme/oas-examples/3.0/yaml/petstore.yaml';
  const TOOLS_CONFIG = JSON.stringify({
    mcpServers: { ref, gone: { url: `http://127.0.0.1:${await freePort()}` } },
    modules: { own: { path: 'e2e/fixtures/own-tools.ts' } },
    openapi: { pets: { spec, baseUrl: mcp.url, include: ['deletePet'] } },
  });
  const app = await startApp({ ...infly.env, ACCESS_CODE, TOOLS_CONFIG });
  try {
    expect((await page.request.get(`${app.url}/api/tools`)).status()).toBe(401);
    await page.request.post(`${app.url}/api/access`, { data: { code: ACCESS_CODE } });
    await page.setViewportSize({ width: 360, height: 740 });
    await page.goto(app.url);

    await page.getByRole('button', { name: 'More' }).click();
    await page.getByRole('menuitem', { name: 'Tools' }).click();
    await expect(page.locator('[data-source="ref"]')).toHaveAttribute('data-health', 'up');
    await expect(page.locator('[data-source="own"]')).toHaveAttribute('data-health', 'up');
    await expect(page.locator('[data-source="gone"]')).toContainText('could not be reached');
    const deletePet = page.locator('[data-listed-tool="pets_deletePet"]');
    await deletePet.getByText('Asks first').click();
    await expect(deletePet.getByText('petId')).toHaveCount(2);
    expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
    await page.keyboard.press('Escape');

    await send(page, 'Show me the report and the logo');
    (await infly.next()).call('ref_report', {}).call('ref_get-tiny-image', {}, 1).finish();
    const report = page.locator('[data-tool="ref_report"]');
    await expect(report).toContainText('Counting1 / 4');
    await expect(page.getByAltText('Image 1 from the tool')).toHaveJSProperty('naturalWidth', 20);
    finish();
    await expect(report).toHaveAttribute('data-state', 'failed');
    await expect(report).toContainText('Refused [redacted]');

    const followUp = await infly.next();
    followUp.text('Done.').finish();
    expect(JSON.stringify(followUp.body) + app.log()).not.toMatch(new RegExp(`${TOKEN}|iVBOR`));
  } finally {
    await Promise.all([app.stop(), mcp.close()]);
  }
});

test('a source closes a deployment that has no key, and its program ends with the server', async ({
  page,
}) => {
  const own = { command: process.execPath, args: ['e2e/fixtures/stubborn-mcp.js'] };
  const app = await startApp({ TOOLS_CONFIG: JSON.stringify({ mcpServers: { own } }) });
  try {
    await page.goto(app.url);
    await expect(page.getByText('Set ACCESS_CODE')).toBeVisible();
    expect((await page.request.get(`${app.url}/api/tools`)).status()).toBe(503);
    await expect.poll(app.log).toContain('tool-source-up');
  } finally {
    await app.stop('SIGTERM');
  }
  const port = app.log().match(/Alive on port (\d+)/)[1];
  await expect(() => expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow()).toPass();
});
