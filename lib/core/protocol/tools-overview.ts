import type { Problem } from '@/lib/core/errors/app-error';
import type { ToolSpec } from './tool-spec';

export interface ListedTool extends ToolSpec {
  description: string;
  asksFirst: boolean;
}

/** It holds no address, command, header or variable. */
export interface ListedSource {
  name: string;
  kind: 'built-in' | 'mcp-http' | 'mcp-stdio' | 'openapi' | 'modules';
  health: 'connecting' | 'up' | 'down';
  problem?: Problem;
  tools: ListedTool[];
  skipped: { id: string; problem: Problem }[];
}

/** What `GET /api/tools` answers. */
export interface ToolsOverview {
  sources: ListedSource[];
}
