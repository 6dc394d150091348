import { ReadableStream } from 'node:stream/web';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { LanguageModelV4, SharedV4ProviderOptions } from '@ai-sdk/provider';
import { defaultSettingsMiddleware, simulateStreamingMiddleware, wrapLanguageModel } from 'ai';
import type { ProviderType } from '@/lib/server/config/models-config';
import { repairingFetch } from './compatible/repairing-fetch';
import { writeRequest } from './compatible/write-request';
import { exchangeMiddleware } from './exchange-middleware';
import type { Endpoint } from './http/endpoint';
import { Exchange } from './http/exchange';
import { plainNamesMiddleware } from './plain-names-middleware';

interface Settings {
  baseURL: string;
  apiKey?: string;
  fetch: typeof fetch;
}

interface Provider {
  load(settings: Settings, endpoint: Endpoint): Promise<(model: string) => LanguageModelV4>;
  options?: SharedV4ProviderOptions;
}

/** The conversation lives in the browser, so OpenAI is asked to keep none of it. */
const UNSTORED = { store: false };

/** The SDK's own providers. Only the usual one is loaded before it is used. */
const PROVIDERS: Record<ProviderType, Provider> = {
  'openai-compatible': {
    load: async ({ baseURL }, { apiKey, stream }) =>
      createOpenAICompatible({
        name: 'compatible',
        baseURL,
        apiKey,
        fetch: repairingFetch,
        transformRequestBody: (body) => writeRequest(body, stream),
      }),
  },
  openai: {
    load: async (settings) => (await import('@ai-sdk/openai')).createOpenAI(settings),
    options: { openai: UNSTORED },
  },
  azure: {
    load: async (settings) => (await import('@ai-sdk/azure')).createAzure(settings),
    options: { azure: UNSTORED },
  },
  anthropic: {
    load: async (settings) => (await import('@ai-sdk/anthropic')).createAnthropic(settings),
  },
  google: { load: async (settings) => (await import('@ai-sdk/google')).createGoogle(settings) },
  gateway: {
    // With no key, the gateway uses the Vercel project's own token.
    load: async (settings, { apiKey }) =>
      (await import('@ai-sdk/gateway')).createGateway({ ...settings, apiKey }),
  },
};

const plainFetch: typeof fetch = async (url, init) =>
  new Response(ReadableStream.from(await Exchange.of(init).post(url, init)) as BodyInit);

/** An endpoint as one of the SDK's models. */
export function languageModel(endpoint: Endpoint): LanguageModelV4 {
  const { type, model: modelId, stream } = endpoint;
  const { load, options } = PROVIDERS[type];
  // Given no key, a provider would take one from the environment that was meant for another address.
  const settings = {
    baseURL: endpoint.baseUrl.replace(/\/*(\?.*)?$/, ''),
    apiKey: endpoint.apiKey ?? '',
    fetch: plainFetch,
  };
  let loading: Promise<LanguageModelV4> | undefined;
  const loaded = () => {
    loading ??= load(settings, endpoint).then((provider) => provider(modelId));
    return loading;
  };

  const middleware = [
    ...(type === 'anthropic' || /claude/i.test(modelId) ? [plainNamesMiddleware] : []),
    exchangeMiddleware(endpoint),
    defaultSettingsMiddleware({ settings: { providerOptions: options } }),
  ];
  if (!stream && type !== 'openai-compatible') middleware.push(simulateStreamingMiddleware());
  return wrapLanguageModel({
    middleware,
    model: {
      specificationVersion: 'v4',
      provider: type,
      modelId,
      supportedUrls: {},
      doGenerate: async (call) => (await loaded()).doGenerate(call),
      doStream: async (call) => (await loaded()).doStream(call),
    },
  });
}
