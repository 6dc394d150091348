import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import cases from './fixtures/data/cases.json' with { type: 'json' };
import { listen } from './servers/listen';
import { startApp } from './support/start-app';
import { expect, NO_LIMITS, test } from './support/test';
import { Visitor } from './support/visitor';

const squeezed = (words) => words.replace(/\s/g, '');

/** Asks about a file. Resolves with what the model is told of it, and with the rows of `sql`. */
async function ask(visitor, infly, filename, sql) {
  const url = `data:;base64,${readFileSync(`e2e/fixtures/data/${filename}`, 'base64')}`;
  const events = await visitor.start([
    { role: 'user', parts: [{ type: 'file', mediaType: '', filename, url }] },
  ]);
  let model = await infly.next();
  let told = model.body.messages.at(-1).content.replace(filename, '');
  if (sql) {
    model.call('query_data', { sql }).finish();
    model = await infly.next();
    told += model.body.messages.at(-1).content;
  }
  model.text('Done.').finish();
  return { told, rows: (await events.toEnd()).of('tool-output-available')[0]?.output.rows };
}

for (const { name, file, sql, rows, contains = [], lacks = [], differsFrom } of cases.filter(
  (one) => one.file,
)) {
  test(name, async ({ visitor, infly }) => {
    const read = await ask(visitor, infly, file, sql);
    const like = (cell, wanted) => (typeof wanted === 'number' ? Number(cell) : cell);
    if (rows)
      expect(
        read.rows?.map((row) => row.map((cell, at) => like(cell, rows[0][at]))),
        read.told,
      ).toEqual(rows);
    for (const words of contains) expect(squeezed(read.told)).toContain(squeezed(words));
    for (const words of lacks) expect(squeezed(read.told)).not.toContain(squeezed(words));
    if (differsFrom)
      expect(squeezed((await ask(visitor, infly, differsFrom)).told)).not.toBe(squeezed(read.told));
  });
}

test('each API’s rows are all gathered, once each, or are marked as partial', async ({
  infly,
  own,
}) => {
  const apis = cases.filter((one) => one.document);
  const openapi = {};
  for (const [index, { document, pages }] of apis.entries()) {
    const server = await own(
      listen(async (request, response) => {
        const asked = `${decodeURIComponent(request.url)} ${await text(request)}`;
        const { headers = {}, body } =
          request.url === '/spec'
            ? { body: document }
            : (pages.find(({ when }) => asked.includes(when)) ?? { body: [] });
        const filled = (value) =>
          (typeof value === 'string' ? value : JSON.stringify(value)).replaceAll(
            '{base}',
            server.url,
          );
        response
          .writeHead(200, { 'content-type': 'application/json', ...JSON.parse(filled(headers)) })
          .end(filled(body));
      }),
    );
    openapi[`api${index}`] = { spec: `${server.url}/spec`, baseUrl: server.url, public: true };
  }
  const approval = Object.fromEntries(
    apis.flatMap(({ readOnly }, index) => (readOnly ? [[`api${index}_list`, false]] : [])),
  );
  const app = await own(
    startApp({
      ...infly.env,
      ...NO_LIMITS,
      PUBLIC_ACCESS: 'true',
      TOOLS_CONFIG: JSON.stringify({ openapi, approval }),
    }),
  );
  const visitor = new Visitor(app.url);
  await expect
    .poll(async () =>
      (await (await visitor.fetch('/api/tools')).json()).sources.every(
        ({ health }) => health === 'up',
      ),
    )
    .toBe(true);

  for (const [index, { name, call, rowCount, partial = false }] of apis.entries()) {
    const { tool, arguments: input } = JSON.parse(
      JSON.stringify(call).replaceAll('"list"', `"api${index}_list"`),
    );
    const events = await visitor.start('Go');
    (await infly.next()).call(tool, input).finish();
    const model = await infly.next();
    const told = model.body.messages.at(-1).content;
    model.call('query_data', { sql: 'SELECT count(*), count(DISTINCT t1) FROM t1' }).finish();
    (await infly.next()).text('Done.').finish();
    expect
      .soft(
        (await events.toEnd()).of('tool-output-available').at(-1)?.output.rows,
        `${name}: ${told}`,
      )
      .toEqual([[rowCount, rowCount]]);
    expect.soft(/t1 (is|may be) partial/.test(told), `${name}: ${told}`).toBe(partial);
  }
});
