import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startPrism } from '@/e2e/servers/prism';
import { deployTools } from '@/e2e/support/deploy-tools';
import { buildCatalog } from '../connector/build-catalog';
import { withLogin } from '../connector/with-login';
import { listOperations } from './list-operations';
import { parseDocumentJob } from './parse-document';

const EXAMPLES = 'node_modules/@readme/oas-examples';

async function serve(file, settings) {
  const spec = `${EXAMPLES}/${file}`;
  const prism = await startPrism(spec);
  onTestFinished(prism.close);
  const api = { spec, baseUrl: prism.url, ...settings };
  return { url: prism.url, ...(await deployTools({ openapi: { api } })) };
}

test.each(['2.0/json/petstore.json', '3.0/yaml/petstore.yaml', '3.1/json/petstore.json'])(
  'Prism accepts the calls made from %s',
  async (file) => {
    const headers = { api_key: 'special-key', Authorization: 'Bearer special-token' };
    const { call, tool, url } = await serve(file, { headers });
    expect((await call('api_getPetById', { petId: 7 })).output).toMatchObject({ name: 'doggie' });
    const found = await call('api_findPetsByStatus', { status: ['available', 'sold'] });
    expect(found.output).toMatchObject([{ name: 'doggie' }]);

    // 405 is the only answer that the spec gives these two, so Prism sends it for a valid request.
    const added = await call('api_addPet', { name: '旺财', photoUrls: [], tags: [{ id: 1 }] });
    const renamed = await call('api_updatePetWithForm', { petId: 7, name: '旺财 & co' });
    for (const { problem } of [added, renamed]) expect(problem.message.en).toContain('HTTP 405');
    const invalid = {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: '{}',
    };
    expect((await fetch(`${url}/pet`, invalid)).status).toBe(422);

    expect((await call('api_findPetsByStatus', { status: ['lost'] })).issues).toContain(
      'available',
    );
    expect((await tool('api_getPetById')).approval).toBeUndefined();
    expect((await tool('api_deletePet')).approval).toBe('required');
    expect((await tool('api_deletePet')).parameters.properties).not.toHaveProperty('api_key');
  },
);

test('Prism refuses a call without credentials, and the card is told so', async () => {
  const { call } = await serve('3.1/yaml/train-travel.yaml');
  expect((await call('api_get-bookings')).problem.code).toBe('source-unauthorized');
});

const files = readdirSync(EXAMPLES, { recursive: true }).filter((file) =>
  /^\d\.\d.(json|yaml).[^\\/]+\.(json|yaml)$/.test(file),
);

test('the examples are found', () => expect(files.length).toBeGreaterThan(100));

test.each(files)('%s loads', async (file) => {
  const document = JSON.parse(parseDocumentJob(readFileSync(`${EXAMPLES}/${file}`)));
  const api = withLogin('http://127.0.0.1');
  const { entries, skipped } = await buildCatalog(
    listOperations(document, () => api),
    {},
  );
  expect(skipped.filter(({ problem }) => problem.code === 'malformed-definition')).toEqual([]);
  for (const { parameters, check } of entries.map(({ tool }) => tool)) {
    expect(JSON.stringify(parameters)).not.toContain('"$ref":"');
    for (const value of ['a', 1, [{}], { a: null }]) {
      const input = Object.fromEntries(
        Object.keys(parameters.properties).map((key) => [key, value]),
      );
      expect(Object.keys(check(input)).join()).toMatch(/^ok,(issues|input,run)$/);
    }
  }
});
