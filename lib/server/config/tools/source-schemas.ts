import { z } from 'zod';
import { anObject, filledText, flag, httpUrl, listOf, mapOf, scalar, text } from '../file/fields';
import { userPatterns } from '../people/user-patterns';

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
const shared = {
  include: listOf(filledText).optional(),
  exclude: listOf(filledText).optional(),
  public: flag.default(false),
  users: userPatterns.optional(),
  timeoutSeconds: z.number({ error: seconds }).min(1, seconds).max(240, seconds).default(30),
};

const oauth = z
  .strictObject(
    { clientId: filledText, clientSecret: filledText, scope: filledText },
    'must be an object with "clientId", "clientSecret" or "scope"',
  )
  .partial()
  .refine(({ clientId, clientSecret }) => clientId || !clientSecret, 'needs a "clientId" too');

export const SOURCE_SCHEMAS = {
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
  modules: z.object({ ...shared, path: filledText }, anObject),
  sample: z.object(shared),
};

export const SECTION_SCHEMAS = {
  mcpServers: mapOf(z.unknown()),
  openapi: mapOf(z.unknown()),
  modules: mapOf(z.unknown()),
  approval: mapOf(flag),
};

export type SourceKind = keyof typeof SOURCE_SCHEMAS;

export type SourceConfig<Kind extends SourceKind = SourceKind> = Kind extends SourceKind
  ? z.infer<(typeof SOURCE_SCHEMAS)[Kind]> & {
      kind: Kind;
      name: string;
      /** Where relative paths start. */
      directory: string;
    }
  : never;

/** The sample company, which no file configures. */
export const SAMPLE_SOURCE: SourceConfig = {
  ...SOURCE_SCHEMAS.sample.parse({ public: true }),
  kind: 'sample',
  name: 'sample',
  directory: '',
};
