import { expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/deploy-tools';
import { chooseServices } from '@/lib/server/config/choose-services';
import { parseConfig } from '@/lib/server/config/config';
import { CAUTIOUS_PRICE, listModels } from './catalogue';

const configure = (providers, env = {}) =>
  parseConfig({
    TOOLS_CONFIG: '{}',
    MODELS_CONFIG: JSON.stringify(providers ? { providers } : {}),
    ...env,
  });
const ids = (...given) => listModels(configure(...given)).map(({ id }) => id);
const LOCAL = { baseUrl: 'http://127.0.0.1:8080/v1', models: ['qwen3'] };
const KEY = { INF_OPENAPI_API_KEY: 'key' };

test('Infly is the default unless INF_MODEL names another, and the script only stands alone', () => {
  expect(ids()).toEqual(['demo']);
  expect(ids({ local: LOCAL })).toEqual(['local/qwen3']);
  expect(ids({ local: LOCAL }, KEY)).toEqual([
    'inf-chat-int-v1',
    'inf-chat-v1',
    'inf-chat-fin-v1',
    'inf-med-chat-v1',
    'local/qwen3',
  ]);
  expect(ids({ local: LOCAL }, { ...KEY, INF_MODEL: 'local/qwen3' }).slice(0, 2)).toEqual([
    'local/qwen3',
    'inf-chat-int-v1',
  ]);
  expect(ids(undefined, { INF_BASE_URL: LOCAL.baseUrl, INF_MODEL: 'qwen3' })).toEqual(['qwen3']);
});

test('the file is read from INFLY_CHAT_DIR, with comments and a byte order mark', () => {
  const text = `\uFEFF// Ours\r\n${JSON.stringify({ providers: { local: LOCAL } })}`;
  const INFLY_CHAT_DIR = folderWith({ 'models.config.json': text });
  expect(ids(undefined, { MODELS_CONFIG: '', INFLY_CHAT_DIR })).toEqual(['local/qwen3']);
});

test('a real model gets real weather and rates, with or without Infly’s key', () => {
  expect(Object.values(chooseServices(configure()))).toEqual(['sample', 'sample']);
  expect(Object.values(chooseServices(configure({ local: LOCAL })))).not.toContain('sample');
});

test.each([
  ['keyed and remote', { baseUrl: 'https://api.example.test/v1', apiKey: 'key' }, CAUTIOUS_PRICE],
  ['keyed and local', { apiKey: 'key' }, undefined],
  ['keyless', { baseUrl: 'http://gpu.example.test/v1' }, undefined],
])(
  'an unknown price stays unknown, and the budget bounds only what may cost: %s',
  (_, given, counted) => {
    const [{ price, budgetPrice }] = listModels(configure({ one: { ...LOCAL, ...given } }));
    expect([price, budgetPrice]).toEqual([undefined, counted]);
  },
);

test('Ollama is taken to hold 4k unless it is said to hold more', () => {
  const models = ['qwen3', { id: 'big', context: 65_536 }];
  const listed = listModels(
    configure({ ollama: { baseUrl: 'http://localhost:11434/v1', models } }),
  );
  expect(listed.map(({ context }) => context)).toEqual([4096, 65_536]);
});

test.each([
  [{ models: ['a'] }, 'providers.one.baseUrl must be an http'],
  [{ ...LOCAL, models: [] }, 'providers.one.models must name a model'],
  [
    { ...LOCAL, models: [{ id: 'a', context: '128k' }] },
    'providers.one.models.0.context must be a whole',
  ],
  [
    { ...LOCAL, models: [{ id: 'a', context: 4096, maxOutput: 4096 }] },
    'models.0.maxOutput must be less',
  ],
  [
    { ...LOCAL, models: [{ id: 'a', price: { input: 1 } }] },
    'models.0.price.output must be a number',
  ],
  [{ ...LOCAL, models: [{ id: 'a', maxTokens: 5 }] }, 'models.0.maxTokens is not a known setting'],
  [{ ...LOCAL, models: ['a', 'a'] }, 'providers.one.models names a twice'],
  [{ ...LOCAL, api_key: 'secret' }, 'providers.one.api_key should be spelled "apiKey"'],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the app fills it in.
  [{ ...LOCAL, apiKey: '${ABSENT}' }, 'ABSENT is not set'],
])('%j names its field', (one, fault) => {
  expect(() => configure({ one })).toThrow(fault);
});

test('a default that is not among the configured models is refused', () => {
  expect(() => configure({ local: LOCAL }, { INF_MODEL: 'qwen3' })).toThrow('INF_MODEL must be');
});
