// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is the configuration's own syntax.
import { expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/deploy-tools';
import { filesToTrace } from '@/scripts/files-to-trace';
import { parseConfig } from '../config';

const inline = (config, env) => ({ TOOLS_CONFIG: JSON.stringify(config), ...env });
const saved = (content, env) => ({
  INFLY_CHAT_DIR: folderWith({ 'tools.config.json': content }),
  ...env,
});

function faultsOf(environment) {
  try {
    return parseConfig(environment) && [];
  } catch ({ faults }) {
    return faults;
  }
}

test('a file pasted from another client and saved by Notepad works', () => {
  const text = `\ufeff{
    // From Cursor
    "globalShortcut": "",
    "mcpServers": {
      "my files": { "type": "stdio", "command": "npx", "env": { "PORT": 1, "MODE": "\${MODE:-fast}" }, "autoApprove": [] },
      "old": { "url": "\${UNSET}", "disabled": true },
      "tickets": { "type": "http", "url": "https://a.example", "headers": { "X-Key": "\${env:KEY}" } },
    }
  }`;
  const { tools } = parseConfig(saved(text.replaceAll('\n', '\r\n'), { KEY: 'a"b\\$&' }));
  expect(tools.sources).toMatchObject([
    { name: 'my files', kind: 'mcp-stdio', env: { PORT: '1', MODE: 'fast' } },
    { name: 'tickets', kind: 'mcp-http', headers: { 'X-Key': 'a"b\\$&' } },
  ]);
  expect(tools.ignoredKeys).toEqual(['globalShortcut', 'mcpServers.my files.autoApprove']);
});

test('TOOLS_CONFIG takes the place of the file, and an empty file has no sources', () => {
  expect(parseConfig(saved('broken', { TOOLS_CONFIG: '{}' })).tools.sources).toEqual([]);
  expect(parseConfig(saved('\n')).tools.sources).toEqual([]);
});

test('every fault is reported at once, by name and without its value', () => {
  const config = {
    mcpServers: {
      a: { url: 'ftp://me:hunter2@host', headers: { Authorization: 'hunter2\nX: 1' } },
      b: { url: 'https://a.example', headers: { Key: '${TOKEN}' }, includes: [] },
      c: {},
      d: { command: 'npx' },
    },
    openapi: { b: { spec: 'b.yaml' }, e: { public: 'yes' } },
    approval: { b_x: 'never' },
  };
  expect(faultsOf(inline(config, { INF_STREAM: 'maybe', VERCEL: '1' }))).toEqual([
    'INF_STREAM must be true or false',
    'TOKEN is not set, and TOOLS_CONFIG needs it',
    'TOOLS_CONFIG: approval.b_x must be true or false',
    'TOOLS_CONFIG: mcpServers.a.url must be an http or https URL',
    'TOOLS_CONFIG: mcpServers.a.headers.Authorization must be plain ASCII on one line',
    'TOOLS_CONFIG: mcpServers.b.includes should be spelled "include"',
    'TOOLS_CONFIG: mcpServers.c needs either "url" or "command"',
    'TOOLS_CONFIG: openapi.e.public must be true or false',
    'TOOLS_CONFIG: openapi.e.spec must be the path or URL of an OpenAPI document',
    'TOOLS_CONFIG: two sources are named b',
  ]);
});

test.each([
  [
    '{\r\n  "a": hunter2 }',
    'tools.config.json is not valid JSON: InvalidSymbol at line 2, column 8',
  ],
  [Buffer.from('\ufeff{}', 'utf16le'), 'tools.config.json must be saved as UTF-8'],
  [
    '{ "servers": {} }',
    expect.stringContaining(
      '"mcpServers", "openapi", "databases", "modules" or "approval" at the top',
    ),
  ],
  ['[]', expect.stringContaining('expected an object')],
])('a file that can’t be used says why (%#)', (content, fault) => {
  expect(faultsOf(saved(content))).toEqual([fault]);
});

test('credentials are found wherever they are written, and plain settings are not', () => {
  const mcpServers = {
    a: {
      url: 'https://me:p%40ssword@a.example/s/0123456789abcdefghijk/mcp?key=in-query&v=2',
      headers: { Accept: 'application/json', Cookie: 'sid=in-a-cookie; x=1', 'X-Org': '${ORG}' },
    },
    b: {
      command: 'npx',
      args: [
        'some-long-package-name',
        '--token',
        'in-args',
        '--api-key=in-flag',
        '--header',
        'Authorization: Bearer in-header',
      ],
      env: { DB: 'postgres://app:in-dsn@db/app', DEBUG: 'true', DATA: '/var/lib/some/data' },
    },
  };
  const { secrets } = parseConfig(inline({ mcpServers }, { ORG: 'a-long-odd-value' })).tools;
  const found =
    'p@ssword p%40ssword 0123456789abcdefghijk in-query in-a-cookie in-args in-flag in-header in-dsn';
  expect(secrets).toEqual(expect.arrayContaining([...found.split(' '), btoa('me:p@ssword')]));
  expect(secrets.join(' ')).not.toMatch(/application|package|true|var\/lib|odd/);
});

test.each([
  ['MAX_TOKENS', '1000', []],
  ['GIT_AUTHOR_NAME', 'Zhang Wei', []],
  ['X-Project-Key', 'ACME', []],
  ['X-Tenant', 'acme-production-eu', []],
  ['X-Tenant-Id', '3f2b8c1e-7a4d-4e9b-a6c5-0d1e2f3a4b5c', []],
  ['X-Store', 'shanghaipudong001', []],
  ['JIRA_PROJECT_KEY', 'ACMEPROJECT2027', []],
  ['SESSION_TIMEOUT', '3600', []],
  ['AUTH_MODE', 'oauth2', []],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/etc/keys/app.json', []],
  ['PGPASSWORD', 'hunter2', ['hunter2']],
  ['X-Gateway', 'q8Zr2LmX0vTk5NwB', ['q8Zr2LmX0vTk5NwB']],
  ['STRIPE_KEY', 'rk_live_4eC39HqLyj', ['rk_live_4eC39HqLyj']],
  ['HEADERS', '{"Authorization":"Bearer in-json","Version":"2022-06-28"}', ['in-json']],
  ['DB', 'Server=orders;User=app;Password=in-string', ['in-string']],
])('%s=%s holds the credentials %j', (name, value, expected) => {
  const mcpServers = { a: { command: 'npx', env: { [name]: value } } };
  const { secrets } = parseConfig(inline({ mcpServers })).tools;
  expect(secrets.filter((secret) => value.includes(secret))).toEqual(expected);
});

test('a serverless function is given the file and its local specs', () => {
  const openapi = { a: { spec: '${DIR}/a [v2].yaml' }, b: { spec: 'https://a.example/b.json' } };
  const files = filesToTrace(inline({ openapi }, { DIR: 'specs' }));
  expect(files).toEqual([
    './tools.config.json',
    './models.config.json',
    './instructions.md',
    './specs/a ?v2?.yaml',
  ]);
});

test('a serverless function is given a module and all that it imports', () => {
  const INFLY_CHAT_DIR = folderWith({
    'own.ts': "import 'infly-chat'; import './rates'; import 'acme';",
    'rates.ts': 'export const rate: number = 1;',
    'node_modules/acme/index.js': '',
  });
  const files = filesToTrace(inline({ modules: { own: { path: 'own.ts' } } }, { INFLY_CHAT_DIR }));
  const names = files.slice(3).map((glob) => glob.split(/tools-\w+\//)[1]);
  expect(names.sort()).toEqual(['node_modules/acme/**', 'own.ts', 'rates.ts']);
});
