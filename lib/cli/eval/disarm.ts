import type { Tool } from '@/lib/tools/tool';

/**
 * A turn stops at a tool that needs approval. This copy validates as the tool does, but could not
 * run even if the turn went on, and as `confirm-only` it is asked about even without Redis.
 */
export function disarm(tool: Tool): Tool {
  if (!tool.approval) return tool;
  const run = () => Promise.reject(new Error(`An eval never runs ${tool.spec.name}.`));
  return {
    ...tool,
    approval: 'confirm-only',
    check(input) {
      const checked = tool.check(input);
      return checked.ok ? { ok: true, run } : checked;
    },
  };
}
