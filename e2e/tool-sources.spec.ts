import { freePort, listen } from './servers/listen';
import { startMcp } from './servers/mcp';
import { NAME_FORM } from './servers/newest-mcp';
import { startApp } from './support/start-app';
import { button, chooseFromMenu, expect, send, test } from './support/test';
import { violationsIn } from './support/violations';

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
    await deletePet.getByRole('button', { name: 'Asks first' }).click();
    await expect(deletePet.getByText('petId')).toHaveCount(2);
    expect(await violationsIn(page, 'dialog')).toEqual([]);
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

test('thousands of tools are listed, searched and switched, and a tool’s question is answered', async ({
  page,
  infly,
  own,
}) => {
  const operation = (at) => ({ operationId: `op${at}`, tags: [at < 1500 ? 'orders' : 'stock'] });
  const paths = Object.fromEntries(
    Array.from({ length: 2000 }, (_, at) => [`/${at}`, { get: operation(at) }]),
  );
  const api = await own(
    listen((_, response) => response.end(JSON.stringify({ openapi: '3.1.0', paths }))),
  );
  const mcp = await own(
    startMcp((server) => {
      server.registerTool('greet', { annotations: { readOnlyHint: true } }, async () => {
        const { content } = await server.server.elicitInput(NAME_FORM);
        return { content: [{ type: 'text', text: `Hello ${content.name}` }] };
      });
    }),
  );
  const desk = { url: `${mcp.url}/mcp`, include: ['greet'] };
  const TOOLS_CONFIG = JSON.stringify({
    mcpServers: { desk: { ...desk, public: true }, inner: desk },
    openapi: { big: { spec: api.url, public: true } },
  });
  const app = await own(startApp({ ...infly.env, PUBLIC_ACCESS: 'true', TOOLS_CONFIG }));
  const get = (path) => page.request.get(app.url + path);
  await expect.poll(() => app.log().match(/tool-source-up/g)?.length).toBe(2);
  const overview = await (await get('/api/tools')).text();
  expect(overview.length).toBeLessThan(5000);
  expect(overview + (await (await get('/')).text())).not.toMatch(/big_op|inner_|"inner"/);
  expect((await get('/api/tools?source=inner')).status()).toBe(404);
  expect((await get('/api/tools?tool=inner_greet')).status()).toBe(404);

  await page.goto(app.url);
  await chooseFromMenu(page, 'Settings');
  await expect(page.getByText('finds them by search')).toBeVisible();
  await page.getByRole('button', { name: /^big/ }).click();
  await page.getByRole('checkbox', { name: 'orders' }).uncheck();
  await expect(page.getByRole('checkbox', { name: 'big' })).toBeChecked({ indeterminate: true });
  await page.getByLabel('Search tools').fill('STOCK big');
  await expect(page.locator('[data-listed-tool]')).toHaveCount(50);
  await page.getByLabel('All that were found').uncheck();
  await page.getByRole('checkbox', { name: 'big_op1501' }).check();
  await expect(page.getByText('All that are ticked are sent')).toBeVisible();
  await button(page, 'Done').click();

  await send(page, 'Greet me');
  const model = await infly.next();
  expect(JSON.stringify(model.body.tools).match(/big_op\d+/g)).toEqual(['big_op1501']);
  model.call('desk_greet', {}).finish();
  const form = page.getByRole('form', { name: 'The service “desk” asks you' });
  await expect(form).toContainText(NAME_FORM.message);
  await expect(page.locator('.card-header')).toContainText('Waiting for you');
  await form.getByRole('textbox').fill('小安');
  await page.reload();
  await button(form, 'Send').click();
  const followUp = await infly.next();
  expect(followUp.body.messages.at(-1).content).toBe('Hello 小安');
  followUp.text('Done.').finish();
  await expect(form).toBeHidden();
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
