import { INFLY_BASE_URL } from '@/lib/core/protocol/infly';
import { languageModel } from './providers';
import 'server-only';
import type { LanguageModelV4 } from '@ai-sdk/provider';
import { requestError } from '@/lib/core/errors/request';
import type { Label } from '@/lib/core/i18n/locale';
import { type Config, getConfig, usesInflyVariables } from '@/lib/server/config/config';
import type { ModelEntry, Price } from '@/lib/server/config/models-config';
import { DEMO_MODEL, demoFetch } from './demo/demo-fetch';
import type { Endpoint } from './http/endpoint';
import { INFLY_MODELS, isInflyModel } from './infly/infly-models';

/** A model that this deployment offers. The picker, trimming, the budget and the commands read it. */
export interface Model {
  /** As a request names it: `<provider>/<id>`, or a bare id for Infly's variables. */
  id: string;
  /** Who serves it, for traces. */
  provider: string;
  label: Label;
  context: number;
  /** Nobody said how large the context is. */
  contextAssumed: boolean;
  maxOutput: number;
  /** Unset if it is unknown. */
  price?: Price;
  /** What the daily budget counts it at. Unset if it costs nothing. */
  budgetPrice?: Price;
  takesImages: boolean;
  demo: boolean;
  endpoint: Endpoint;
  language: LanguageModelV4;
}

const ASSUMED_CONTEXT = 32_000;
/** Ollama's default. It drops what doesn't fit without a word, so more must not be assumed. */
const OLLAMA_CONTEXT = 4096;
const ASSUMED_MAX_OUTPUT = 4096;
/** For a paid model of unknown price: above what most cost. */
export const CAUTIOUS_PRICE: Price = { input: 30, output: 120 };

const THIS_MACHINE = /^(localhost|127(\.\d+){3}|\[::1\]|host\.docker\.internal)$/;
const INFLY_SETTINGS = { key: 'INF_OPENAPI_API_KEY', url: 'INF_BASE_URL', model: 'INF_MODEL' };

type Provider = Omit<Endpoint, 'type' | 'model' | 'supportsTools'> &
  Partial<Pick<Endpoint, 'type'>> & { name: string };

const catalogues = new WeakMap<Config, [Model, ...Model[]]>();

/** The first is the default. */
export function listModels(config = getConfig()): [Model, ...Model[]] {
  const models = catalogues.get(config) ?? buildCatalogue(config);
  catalogues.set(config, models);
  return models;
}

export function findModel(id: string | undefined): Model {
  const models = listModels();
  const model = id ? models.find((one) => one.id === id) : models[0];
  if (model) return model;
  const values = { models: models.map((one) => one.id).join(', ') };
  throw requestError('model-not-offered', { values });
}

export function costCny({ input, output }: Price, inputTokens: number, outputTokens: number) {
  return (input * inputTokens + output * outputTokens) / 1e6;
}

function buildCatalogue(config: Config): [Model, ...Model[]] {
  const configured = config.providers.flatMap(({ models, ...provider }) => {
    const { name } = provider;
    const path = `providers.${name}`;
    const settings = { key: `${path}.apiKey`, url: `${path}.baseUrl`, model: `${path}.models` };
    return models.map((entry) => toModel(`${name}/${entry.id}`, entry, { ...provider, settings }));
  });
  const chosen = configured.filter(({ id }) => id === config.INF_MODEL);
  const own = usesInflyVariables(config) ? inflyModels(config, chosen.length > 0) : [];
  const [first = demoModel(config), ...others] = new Set([...chosen, ...own, ...configured]);
  return [first, ...others];
}

/** A default model that isn't Infly's means another endpoint, which won't have Infly's others. */
function inflyModels(config: Config, defaultIsElsewhere: boolean): Model[] {
  const { INF_BASE_URL: baseUrl, INF_OPENAPI_API_KEY: apiKey, INF_STREAM: stream } = config;
  const isDefault = ({ id }: ModelEntry) => Number(id === config.INF_MODEL);
  const entries: ModelEntry[] =
    defaultIsElsewhere || isInflyModel(config.INF_MODEL)
      ? INFLY_MODELS.toSorted((a, b) => isDefault(b) - isDefault(a))
      : [{ id: config.INF_MODEL, tools: true }];
  const provider = {
    name:
      isInflyModel(config.INF_MODEL) || baseUrl === INFLY_BASE_URL
        ? 'infly'
        : new URL(baseUrl).hostname,
    baseUrl,
    apiKey,
    keyVariable: INFLY_SETTINGS.key,
    stream,
    settings: INFLY_SETTINGS,
  };
  return entries.map((entry) => toModel(entry.id, entry, provider));
}

function demoModel({ INF_STREAM: stream }: Config): Model {
  const entry = { id: DEMO_MODEL, tools: true, price: { input: 0, output: 0 } };
  const provider = {
    name: DEMO_MODEL,
    baseUrl: 'https://demo.invalid/v1',
    stream,
    settings: INFLY_SETTINGS,
  };
  return { ...toModel(DEMO_MODEL, entry, { ...provider, fetch: demoFetch }), demo: true };
}

function toModel(id: string, entry: ModelEntry, provider: Provider): Model {
  const { hostname, port } = new URL(provider.baseUrl);
  const local = THIS_MACHINE.test(hostname);
  const mayBePaid = !local && Boolean(provider.apiKey || provider.type === 'gateway');
  // Ollama's names end in a tag, as in qwen3:8b.
  const isOllama = port === '11434' || (!mayBePaid && /^[^/]+:[\w.-]+$/.test(entry.id));
  const context = entry.context ?? (isOllama ? OLLAMA_CONTEXT : ASSUMED_CONTEXT);
  const budgetPrice = entry.price ?? (mayBePaid ? CAUTIOUS_PRICE : undefined);
  const endpoint: Endpoint = {
    type: 'openai-compatible',
    ...provider,
    model: entry.id,
    body: entry.body,
    supportsTools: entry.tools,
    local,
  };
  return {
    id,
    provider: provider.name,
    label: entry.label ?? id,
    context,
    contextAssumed: entry.context === undefined,
    maxOutput: entry.maxOutput ?? Math.min(ASSUMED_MAX_OUTPUT, Math.floor(context / 6)),
    price: entry.price,
    budgetPrice: budgetPrice?.input || budgetPrice?.output ? budgetPrice : undefined,
    takesImages: entry.images ?? false,
    demo: false,
    endpoint,
    language: languageModel(endpoint),
  };
}
