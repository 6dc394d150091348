import 'server-only';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { buildCatalog } from '../connector/build-catalog';
import type { Catalog, Connector } from '../connector/connector';
import { httpError } from '../connector/failures';
import { type Api, findApi } from './find-api';
import { listOperations } from './list-operations';
import { loadDocument } from './load-document';
import { request } from './send';

const PROBE_TIMEOUT_MS = 10_000;

/** What a proxy answers when the service behind it is down. */
const GATEWAY_FAILURES = [502, 503, 504];

export function openApiConnector(config: SourceConfig<'openapi'>): Connector {
  let loaded: { api: Api; catalog: Catalog } | undefined;

  async function loadSpec(signal: AbortSignal) {
    const document = await loadDocument(config, signal);
    const candidates = listOperations(document, (server) => findApi(config, document, server));
    return { api: findApi(config, document), catalog: await buildCatalog(candidates, config) };
  }

  return {
    async load(signal) {
      loaded ??= await loadSpec(signal);
      const { api, catalog } = loaded;
      // An API has no standard health check, so any answer of its own counts as up. The time that
      // its document took to read is not held against it.
      const { status } = await request(new URL(api.url.origin + api.url.pathname), {
        method: 'HEAD',
        signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
      });
      if (GATEWAY_FAILURES.includes(status)) throw httpError(status);
      return catalog;
    },
  };
}
