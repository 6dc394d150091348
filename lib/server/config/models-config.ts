import { z } from 'zod';
import { isObject } from '@/lib/core/json/parse-json';
import { MODELS, readConfigFile } from './file/config-file';
import { anObject, apiKey, filledText, flag, httpUrl, listOf } from './file/fields';
import { KeyReader } from './file/key-reader';

/** Each protocol, with the address at which its makers serve it. Azure's names the owner's resource. */
const BASE_URLS = {
  'openai-compatible': undefined,
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
  azure: 'https://{resource}.openai.azure.com/openai',
  gateway: 'https://ai-gateway.vercel.sh/v4/ai',
};
export type ProviderType = keyof typeof BASE_URLS;
const TYPES = Object.keys(BASE_URLS) as [ProviderType];

const YUAN = 'must be a number of yuan per million tokens, 0 or more';
const yuan = z.number({ error: YUAN }).min(0, YUAN);
const tokens = (least: number) => {
  const error = `must be a whole number of tokens, ${least} or more`;
  return z.int({ error }).min(least, error).optional();
};

const price = z.object(
  { input: yuan, output: yuan },
  'must be an object with "input" and "output"',
);

const model = z
  .object(
    {
      id: filledText,
      label: z
        .union([filledText, z.object({ en: filledText, zh: filledText })], 'must be text')
        .optional(),
      context: tokens(2048),
      maxOutput: tokens(16),
      price: price.optional(),
      tools: flag.default(true),
      images: flag.optional(),
      body: z.record(z.string(), z.unknown(), anObject).optional(),
    },
    'must be a model’s id, or an object',
  )
  .refine(({ context = 32_000, maxOutput = 0 }) => maxOutput < context, {
    path: ['maxOutput'],
    error: 'must be less than "context" (32000 unless it is given), which holds the prompt too',
  });

const provider = z.object(
  {
    type: z.enum(TYPES, `must be one of ${TYPES.join(', ')}`).default('openai-compatible'),
    baseUrl: httpUrl,
    apiKey: z.preprocess((key) => (key === '' ? undefined : key), apiKey.optional()),
    stream: flag.default(true),
    models: listOf(z.unknown()).min(1, 'must name a model'),
  },
  anObject,
);

const file = z.object({ providers: z.record(z.string(), z.unknown(), anObject) }, anObject);

export type Price = z.infer<typeof price>;
export type ModelEntry = z.infer<typeof model>;
export type ProviderConfig = Omit<z.infer<typeof provider>, 'models'> & {
  name: string;
  /** The variable that its key is read from, unless the key is written out. */
  keyVariable?: string;
  models: ModelEntry[];
};

export function readModelsConfig(environment: Record<string, string | undefined>) {
  const { directory, origin, json = {}, variables, faults } = readConfigFile(MODELS, environment);
  const reader = new KeyReader((fault) => faults.push(`${origin}: ${fault}`));
  const isEmpty = JSON.stringify(json) === '{}';
  const given = isEmpty ? {} : (reader.read(file, json, [])?.providers ?? {});

  const providers = Object.entries(given).flatMap(([name, entry]): ProviderConfig[] => {
    const path = ['providers', name];
    if (!/^[^/\s]+$/.test(name))
      reader.report(`${path.join('.')} must be named without a slash or a space`);
    const baseUrl = defaultBaseUrl(Object(entry).type, environment.AZURE_RESOURCE_NAME?.trim());
    const settings = reader.read(provider, isObject(entry) ? { baseUrl, ...entry } : entry, path);
    const listed: unknown = Object(entry).models;
    const models = (Array.isArray(listed) ? listed : []).flatMap((one, index) => {
      const fields = typeof one === 'string' ? { id: one } : one;
      return reader.read(model, fields, [...path, 'models', String(index)]) ?? [];
    });
    const twice = models.find(({ id }, index) => models.findIndex((one) => one.id === id) < index);
    if (twice) reader.report(`${path.join('.')}.models names ${twice.id} twice`);
    const keyVariable = Object.keys(variables).find((one) => variables[one] === settings?.apiKey);
    return settings ? [{ ...settings, name, models, keyVariable }] : [];
  });
  // No other program shares this file, so an unknown key is a mistake, such as a price that would go unused.
  for (const key of reader.ignoredKeys)
    if (key !== '$schema') reader.report(`${key} is not a known setting`);
  return { providers, directory, faults };
}

function defaultBaseUrl(type: ProviderType, azureResource?: string) {
  return type === 'azure'
    ? azureResource && BASE_URLS.azure.replace('{resource}', azureResource)
    : BASE_URLS[type];
}
