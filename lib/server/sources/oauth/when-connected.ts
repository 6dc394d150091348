import 'server-only';
import { AppError } from '@/lib/core/errors/app-error';
import { connectError } from '@/lib/core/errors/connect';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import type { ToolContext } from '@/lib/tools/tool';
import { Connection } from './connection';

export function needsConnection(error: unknown): boolean {
  return error instanceof AppError && error.code === 'connect-needed';
}

/**
 * If the server refuses `work` for want of the person's account, has them connect it and tries once
 * more. What was refused has not run, so nothing runs twice.
 */
export async function whenConnected<T>(
  config: SourceConfig<'mcp-http'>,
  { user, ask }: Pick<ToolContext, 'user' | 'ask'>,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!needsConnection(error) || !user || !ask) throw error;
    const connection = new Connection(config, user);
    const refused = await connection.token();
    const isConnected = async () => ((await connection.token()) ?? refused) !== refused;
    const { action } = await ask({ message: '', schema: {}, isConnected });
    if (action === 'accept') return work();
    throw connectError('connect-declined', { values: { source: config.name } });
  }
}
