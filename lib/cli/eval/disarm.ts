import type { Tool } from '@/lib/tools/tool';

/**
 * A turn stops at a tool that needs approval. This copy validates as the tool does, but could not
 * run even if the turn went on, and as `confirm-only` it is asked about even without Redis.
 * Given `results`, it answers with those instead, in turn.
 */
export function disarm(tool: Tool, results: string[] = []): Tool {
  if (!tool.approval) return tool;
  async function run() {
    const told = results.shift();
    if (told === undefined) throw new Error(`An eval never runs ${tool.spec.name}.`);
    return { output: told, forModel: told };
  }
  return {
    ...tool,
    approval: results.length > 0 ? undefined : 'confirm-only',
    check(input) {
      const checked = tool.check(input);
      return checked.ok ? { ok: true, run } : checked;
    },
  };
}
