import 'server-only';
import type { SourceConfig } from '@/lib/server/config/tools/source-schemas';
import { buildCatalog, type Catalog, type Connector } from '../connector/connector';
import { type Api, findApi } from './find-api';
import { listOperations } from './list-operations';
import { parseDocument, readSpec } from './load-document';
import { request } from './send';

export function openApiConnector(config: SourceConfig<'openapi'>): Connector {
  let loaded: { api: Api; catalog: Catalog } | undefined;

  async function loadSpec(signal: AbortSignal) {
    const document = parseDocument(await readSpec(config, signal));
    const api = findApi(config, document);
    const candidates = listOperations(document, api, !config.baseUrl);
    return { api, catalog: buildCatalog(candidates, config.include) };
  }

  return {
    async load(signal) {
      loaded ??= await loadSpec(signal);
      const { api, catalog } = loaded;
      // An API has no standard health check, so any answer at all counts as up.
      await request(new URL(api.url.origin + api.url.pathname), { method: 'HEAD', signal });
      return catalog;
    },
  };
}
