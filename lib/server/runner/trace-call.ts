import 'server-only';
import { traced } from '@/lib/server/tracing/traced';
import type { ToolResult } from '@/lib/tools/tool';
import type { ReadyCall } from './setup';

export function traceCall({ id, name, input }: ReadyCall, run: () => Promise<ToolResult>) {
  const attributes = {
    'gen_ai.tool.name': name,
    'gen_ai.tool.type': 'function',
    'gen_ai.tool.call.id': id,
  };
  return traced({ name: 'execute_tool', target: name, attributes }, async (span) => {
    span?.setContent('gen_ai.tool.call.arguments', input);
    const result = await run();
    span?.setContent('gen_ai.tool.call.result', result.forModel ?? null);
    return result;
  });
}
