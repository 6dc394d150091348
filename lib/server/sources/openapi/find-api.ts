import 'server-only';
import { sourceError } from '@/lib/core/errors/source';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import { withLogin } from '../connector/with-login';
import type { OpenApiDocument, Server } from './document';
import { specUrl } from './load-document';

/** Where every call goes, with the owner's own headers, and query values in the URL. */
export type Api = ReturnType<typeof withLogin>;

export function findApi(config: SourceConfig<'openapi'>, document: OpenApiDocument): Api {
  const api = withLogin(config.baseUrl ?? serverIn(document, specUrl(config)), config.headers);
  for (const pair of Object.entries(config.query)) api.url.searchParams.set(...pair);
  return api;
}

/** A local file is the owner's word. A download is not, so it can't send calls to another host. */
function serverIn({ servers }: OpenApiDocument, downloadedFrom?: URL): URL {
  const url = URL.parse(withDefaults(servers?.[0]), downloadedFrom);
  const isUsable = url && /^https?:$/.test(url.protocol) && !/[{}]/.test(decodeURI(url.href));
  if (!isUsable || (downloadedFrom && downloadedFrom.origin !== url.origin)) {
    throw sourceError('base-url-needed');
  }
  return url;
}

/** Server variables are never arguments, so the model has no say in the host. */
export function withDefaults({ url, variables }: Server = { url: '/' }): string {
  return String(url).replace(/\{([^}]+)\}/g, (whole, name) => variables?.[name]?.default ?? whole);
}
