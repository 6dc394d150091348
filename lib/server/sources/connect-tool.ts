import 'server-only';
import { z } from 'zod';
import { AppError } from '@/lib/core/errors/app-error';
import { connectError } from '@/lib/core/errors/connect';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { defineTool } from '@/lib/tools/define-tool';
import type { Tool } from '@/lib/tools/tool';
import type { ToolSource } from './tool-source';

/** Stands in for the tools of a server that lists them only to someone who has connected. */
export function connectTool(source: ToolSource): Tool {
  const { name } = source.config;
  async function list() {
    await source.check();
    const { state } = source;
    if (state.health === 'down') throw new AppError(state.problem);
    if (state.health === 'up' && !state.catalog.isLocked) return state.catalog;
    throw connectError('connect-needed', { values: { source: name } });
  }
  const tool = defineTool({
    name: 'connect',
    title: { en: `Connect to ${name}`, zh: `连接 ${name}` },
    description: `Has the user connect their ${name} account, and loads the tools of ${name}. Call it first whenever they want something from ${name}.`,
    input: z.object({}),
    async run(_, context) {
      const { whenConnected } = await import('./oauth/when-connected');
      const config = source.config as SourceConfig<'mcp-http'>;
      const { entries, instructions } = await whenConnected(config, context, list);
      await context.addNewTools?.();
      return { connected: name, tools: entries.length, instructions };
    },
    forModel: (output) => ({ ...output, next: 'Call its tools now, or search for them.' }),
  });
  return { ...tool, holdsNoData: true };
}
