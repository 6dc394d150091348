import 'server-only';
import { resolve, sep } from 'node:path';
import * as ai from 'ai';
import { createJiti } from 'jiti/static';
import * as zod from 'zod';
import { AppError, errorTable } from '@/lib/core/errors/app-error';
import { skipError, sourceError } from '@/lib/core/errors/source';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { defineTool } from '@/lib/tools/define-tool';
import { fromSdkTool } from '@/lib/tools/from-sdk-tool';
import type { Tool } from '@/lib/tools/tool';
import { buildCatalog } from '../connector/build-catalog';
import type { Candidate, Catalog, Connector } from '../connector/connector';

/** The owner's code gets our copies of these, so that it needs nothing else installed. */
const PROVIDED = {
  ai,
  zod,
  'zod/v4': zod,
  'infly-chat': { defineTool, AppError, errorTable },
  'server-only': {},
};

export function moduleConnector(config: SourceConfig<'modules'>): Connector {
  let catalog: Catalog | undefined;
  return {
    async load() {
      catalog ??= await buildCatalog(candidatesIn(await importModule(config)), config);
      return catalog;
    },
  };
}

async function importModule({ directory, path }: SourceConfig<'modules'>): Promise<object> {
  const file = resolve(/* turbopackIgnore: true */ directory, path);
  try {
    // With no caches, a file that failed is read afresh at the next try, and no folder is written to.
    const jiti = createJiti(file, { virtualModules: PROVIDED, fsCache: false, moduleCache: false });
    return Object(await jiti.import(file));
  } catch (error) {
    const [cause = ''] = String(Object(error).message ?? error).split('\nRequire stack');
    throw sourceError('module-unreadable', { detail: cause.replaceAll(directory + sep, '') });
  }
}

function candidatesIn(exports: object): Candidate[] {
  return Object.entries(exports).flatMap(([id, value]): Candidate[] => {
    const { check, spec, inputSchema } = Object(value);
    if (check && spec) return [{ id, build: () => value }];
    return inputSchema ? [{ id, build: () => convert(id, value) }] : [];
  });
}

function convert(name: string, tool: ai.Tool): Tool {
  try {
    return fromSdkTool(name, tool);
  } catch (error) {
    throw skipError('malformed-definition', { detail: (error as Error).message });
  }
}
