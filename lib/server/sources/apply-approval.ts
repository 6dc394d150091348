import 'server-only';
import { getConfig } from '@/lib/server/config/config';
import type { Tool } from '@/lib/tools/tool';

/** The owner has the last word on whether a tool asks first. */
export function applyApproval(tool: Tool): Tool {
  const asks = getConfig().tools.approval[tool.spec.name];
  if (typeof asks !== 'boolean') return tool;
  return { ...tool, approval: asks ? (tool.approval ?? 'required') : undefined };
}
