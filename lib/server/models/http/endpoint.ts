import type { JsonObject } from '@/lib/core/json/parse-json';
import type { ProviderType } from '@/lib/server/config/models-config';

/** One model at one address. */
export interface Endpoint {
  /** The protocol that it speaks. */
  type: ProviderType;
  baseUrl: string;
  apiKey?: string;
  /** The environment variable that holds the key. */
  keyVariable?: string;
  /** The model's name at that address. */
  model: string;
  /** Merged into each request. */
  body?: JsonObject;
  stream: boolean;
  supportsTools: boolean;
  /** It runs on this machine, where it may be slow. */
  local?: boolean;
  /** What the owner has to correct, by the names that they gave it under. */
  settings: { key: string; url: string; model: string };
  /** Stands in for the network. The demo model is one of these. */
  fetch?: Post;
}

/** As much of `fetch` as a model's request needs. */
export type Post = (
  url: string,
  init: { method: 'POST'; headers: Record<string, string>; body: string; signal: AbortSignal },
) => Promise<{
  status: number;
  headers: Pick<Headers, 'get'>;
  body: AsyncIterable<Uint8Array> | null;
}>;
