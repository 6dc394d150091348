import { build } from 'esbuild';
import { startOrdersApi } from './servers/orders-api';
import { startApp } from './support/start-app';
import { expect, NO_LIMITS, test } from './support/test';

const STOCK_PAGE = `
  import { useChat } from '@ai-sdk/react';
  import { createElement } from 'react';
  import { createRoot } from 'react-dom/client';
  function Chat() {
    window.chat = useChat();
    return null;
  }
  createRoot(document.body).render(createElement(Chat));`;

test.use({ baseURL: undefined, bypassCSP: true });

test('the stock useChat hook gets whole outputs, and its tables keep their names on a new server', async ({
  page,
  infly,
  own,
}) => {
  const api = await own(startOrdersApi());
  const settings = { ...infly.env, ...api.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true' };
  const app = await own(startApp(settings));
  const { outputFiles } = await build({
    stdin: { contents: STOCK_PAGE, resolveDir: '.' },
    bundle: true,
    write: false,
  });
  await page.goto(`${app.url}/robots.txt`);
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.waitForFunction('window.chat');

  async function ask(amount, tool, input) {
    const file = {
      type: 'file',
      mediaType: 'text/csv',
      filename: `${amount}.csv`,
      url: `data:text/csv,a,amount%0Ax,${amount}`,
    };
    const sent = page.evaluate(
      (files) => chat.sendMessage({ text: 'Go', files }),
      amount ? [file] : [],
    );
    (await infly.next()).call(tool, input).finish();
    const model = await infly.next();
    model.text('Done.').finish();
    await sent;
    return model.body.messages.at(-1).content;
  }
  await ask(11, 'get_time', {});
  await ask(22, 'shop_listOrders', { count: 20_000 });
  await ask(0, 'query_data', { sql: 'SELECT order_id, amount::DOUBLE AS amount FROM t3' });
  const rowCounts = `chat.messages.flatMap(({ parts }) => parts).flatMap(({ output }) => (output?.data?.list ?? output?.rows)?.length ?? [])`;
  await expect.poll(() => page.evaluate(rowCounts)).toEqual([20_000, 20_000]);

  await app.stop();
  await own(startApp({ ...settings, PORT: app.port }));
  await page.evaluate('chat.setMessages(chat.messages.slice(2))');
  const sql =
    'SELECT (SELECT amount FROM t2), (SELECT sum(amount) FROM t3), (SELECT typeof(max(amount)) FROM t4)';
  expect(await ask(0, 'query_data', { sql })).toContain('[[22,"1008000.0","DOUBLE"]]');
  expect(await ask(0, 'query_data', { sql: 'FROM t1' })).toContain('t1 does not exist');
});
