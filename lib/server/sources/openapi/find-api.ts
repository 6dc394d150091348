import 'server-only';
import { skipError, sourceError } from '@/lib/core/errors/source';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { withLogin } from '../connector/with-login';
import type { OpenApiDocument, Server } from './document';
import { specUrl } from './load-document';

/** Where every call goes, with the owner's own headers, and query values in the URL. */
export type Api = ReturnType<typeof withLogin> & { configured: Record<string, string> };

/** `own` is the server that an operation names in place of the document's. */
export function findApi(
  config: SourceConfig<'openapi'>,
  document: OpenApiDocument,
  own?: Server,
): Api {
  const address = config.baseUrl ?? addressOf(own ?? document.servers?.[0], specUrl(config));
  if (!address) throw own ? skipError('own-server') : sourceError('base-url-needed');
  const api = withLogin(address, config.headers);
  for (const pair of Object.entries(config.query)) api.url.searchParams.set(...pair);
  return { ...api, configured: config.headers };
}

/** A local file is the owner's word. A download is not, so it can't send calls to another host. */
function addressOf(server: Server | undefined, downloadedFrom?: URL): URL | undefined {
  const url = URL.parse(withDefaults(server), downloadedFrom);
  const isUsable = url && /^https?:$/.test(url.protocol) && !/[{}]/.test(decodeURI(url.href));
  return isUsable && (!downloadedFrom || downloadedFrom.origin === url.origin) ? url : undefined;
}

/** Server variables are never arguments, so the model has no say in the host. */
function withDefaults({ url, variables }: Server = { url: '/' }): string {
  return String(url).replace(/\{([^}]+)\}/g, (whole, name) => variables?.[name]?.default ?? whole);
}
