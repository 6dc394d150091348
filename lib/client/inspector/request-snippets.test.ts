import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { startInfly } from '@/e2e/servers/infly';
import { shownAddress } from '@/lib/server/models/http/shown-address';
import { toCurl, toPython } from './request-snippets';

const content = `it's $HOME \`date\` "上海"\nEND_OF_REQUEST\ntrue,\u2028null`;
const body = { model: 'm', messages: [{ role: 'user', content }], stream: true, stop: null };

test('the curl command sends the same request, with the key from the environment', async () => {
  const infly = await startInfly((model) => model.finish());
  const env = { PATH: process.env.PATH, ...infly.env };
  const shell = spawn('sh', { env, stdio: ['pipe', 'ignore', 'ignore'] });
  shell.stdin.end(toCurl(`${infly.url}/v1/chat/completions`, body));
  await once(shell, 'exit');
  await infly.close();
  expect(infly.exchanges.map((exchange) => exchange.body)).toEqual([body]);
});

test('the Python has Python’s keywords, and leaves text alone', () => {
  const python = toPython('https://api.example.test/v1/chat/completions', body);
  expect(python).toContain('base_url="https://api.example.test/v1",');
  expect(python).toContain('    stream=True,\n    extra_body={\n        "stop": None');
  expect(python).toContain(JSON.stringify(content));
});

test('an address keeps its query, and what may be a secret is read from the environment', () => {
  const { url, keyVariable } = shownAddress(
    { apiKey: 'key', keyVariable: 'LAB_KEY' },
    'https://api.example.test/v1/chat/completions?api-version=2027&sig=hidden',
  );
  expect(toCurl(url, body, keyVariable)).toContain(
    `/v1/chat/completions?api-version=2027&sig='"$QUERY_SIG" \\\n  --header "Authorization: Bearer $LAB_KEY"`,
  );
  expect(toPython(url, body, keyVariable)).toContain(
    'default_query={"api-version": "2027", "sig": os.environ["QUERY_SIG"]}',
  );
});
