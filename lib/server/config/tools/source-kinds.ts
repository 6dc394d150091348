import { z } from 'zod';
import type { Label } from '@/lib/core/i18n/locale';
import { STORY_STARTERS } from '@/lib/core/i18n/messages/starters';
import type { Deployment } from '@/lib/core/protocol/deployment';
import { anObject, filledText, flag, httpUrl, listOf, mapOf, scalar, text } from '../file/fields';
import { userPatterns } from '../people/user-patterns';
import type { Setting } from './find-secrets';
import { settingsInArguments } from './find-secrets';

const headers = mapOf(
  scalar.pipe(
    z
      .string()
      .trim()
      .regex(/^[\x20-\x7e]*$/, 'must be plain ASCII on one line'),
  ),
).refine(
  (given) => Object.keys(given).every((name) => /^[\w!#$%&'*+.^`|~-]+$/.test(name)),
  'has a name that is not a valid header name',
);

const seconds = 'must be a number from 1 to 240';
const CONCURRENCY = 'must be a whole number from 1 to 32';
const shared = {
  description: text.trim().max(2000, 'must be 2,000 characters at most').optional(),
  include: listOf(filledText).optional(),
  exclude: listOf(filledText).optional(),
  public: flag.default(false),
  users: userPatterns.optional(),
  concurrency: z.int({ error: CONCURRENCY }).min(1, CONCURRENCY).max(32, CONCURRENCY).optional(),
  timeoutSeconds: z.number({ error: seconds }).min(1, seconds).max(240, seconds).default(30),
};

const oauth = z
  .strictObject(
    { clientId: filledText, clientSecret: filledText, scope: filledText },
    'must be an object with "clientId", "clientSecret" or "scope"',
  )
  .partial()
  .refine(({ clientId, clientSecret }) => clientId || !clientSecret, 'needs a "clientId" too');

const SCHEMAS = {
  'mcp-http': z.object(
    { ...shared, url: httpUrl, type: text.optional(), headers, oauth: oauth.optional() },
    anObject,
  ),
  'mcp-stdio': z.object(
    {
      ...shared,
      command: filledText,
      args: listOf(scalar).default([]),
      env: mapOf(scalar),
      cwd: filledText.default('.'),
    },
    anObject,
  ),
  openapi: z.object(
    {
      ...shared,
      spec: z
        .string({ error: 'must be the path or URL of an OpenAPI document' })
        .trim()
        .refine(
          (spec) => (spec.includes('://') ? httpUrl.safeParse(spec).success : spec !== ''),
          'must be a path, or an http or https URL',
        ),
      baseUrl: httpUrl.optional(),
      headers,
      query: mapOf(scalar),
    },
    anObject,
  ),
  database: z.object(
    {
      ...shared,
      url: z.url({
        protocol: /^(postgres(ql)?|mysql|mariadb)$/,
        error: 'must be a postgres:// or mysql:// URL',
      }),
    },
    anObject,
  ),
  modules: z.object({ ...shared, path: filledText }, anObject),
  sample: z.object(shared),
};

export type KindName = keyof typeof SCHEMAS;

export type SourceConfig<Kind extends KindName = KindName> = Kind extends KindName
  ? z.infer<(typeof SCHEMAS)[Kind]> & {
      kind: Kind;
      name: string;
      /** Where relative paths start. */
      directory: string;
    }
  : never;

export interface SourceKind<Kind extends KindName = KindName> {
  label: Label;
  schema: z.ZodObject;
  /** Its section of tools.config.json, and the key that tells it from the other kinds there. */
  section?: string;
  key?: string;
  /** The settings among which its secrets are. */
  settings?(source: SourceConfig<Kind>): Setting[];

  /** It runs on this machine, where it may be slow to start. */
  isLocal?: boolean;
  /** It is code in this process, whose errors are for the log and not for the card. */
  isOwnCode?: boolean;
  /** Its tools are found by search however few they are. */
  isSearched?: boolean;
  /** Its few tools are offered even where others are found by search. */
  isAlwaysLoaded?: boolean;
  starters?: Deployment['starters'];
}

/** Each kind of source. The compiler then asks for its connector, in sources/tool-source.ts. */
export const SOURCE_KINDS: { [Kind in KindName]: SourceKind<Kind> } = {
  'mcp-http': {
    label: 'MCP · HTTP',
    schema: SCHEMAS['mcp-http'],
    section: 'mcpServers',
    key: 'url',
    settings: ({ headers, oauth, url }) => [
      ...Object.entries(headers),
      ['secret', oauth?.clientSecret ?? ''],
      ['', url],
    ],
  },
  'mcp-stdio': {
    label: 'MCP · stdio',
    schema: SCHEMAS['mcp-stdio'],
    section: 'mcpServers',
    key: 'command',
    settings: ({ env, args }) => [...Object.entries(env), ...settingsInArguments(args)],

    isLocal: true,
  },
  openapi: {
    label: 'OpenAPI',
    schema: SCHEMAS.openapi,
    section: 'openapi',
    settings: ({ headers, query, spec, baseUrl = '' }) => [
      ...Object.entries(headers),
      ...Object.entries(query),
      ...[spec, baseUrl].filter((url) => url.includes('://')).map((url): Setting => ['', url]),
    ],
  },
  database: {
    label: { en: 'Database', zh: '数据库' },
    schema: SCHEMAS.database,
    section: 'databases',
    settings: ({ url }) => [['', url]],
    isAlwaysLoaded: true,
  },
  modules: {
    label: 'TypeScript',
    schema: SCHEMAS.modules,
    section: 'modules',
    isLocal: true,
    isOwnCode: true,
  },
  sample: {
    label: { en: 'An invented company', zh: '虚构的示例公司' },
    schema: SCHEMAS.sample,
    isOwnCode: true,
    // The sample company shows how a large catalogue is searched, so its few tools are searched too.
    isSearched: true,
    starters: STORY_STARTERS,
  },
};

export const kindOfSource = (kind: KindName) => SOURCE_KINDS[kind] as SourceKind;

/** The sample company, which no file configures. */
export const SAMPLE_SOURCE: SourceConfig = {
  ...SCHEMAS.sample.parse({ public: true }),
  kind: 'sample',
  name: 'sample',
  directory: '',
};
