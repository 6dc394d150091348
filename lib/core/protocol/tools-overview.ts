import type { Problem } from '@/lib/core/errors/app-error';
import type { Label } from '@/lib/core/i18n/locale';
import type { ToolSpec } from './tool-spec';

export interface ListedTool {
  name: string;
  title: Label;
  tags: string[];
  /** Such as `GET /repos/{owner}`. */
  route?: string;
  asksFirst: boolean;
}

/** What `GET /api/tools?tool=<name>` answers. */
export interface ToolDetails extends ToolSpec {
  description: string;
}

/** What `GET /api/tools?source=<name>` answers. It holds no address, command, header or variable. */
export interface ListedSource {
  name: string;
  /** `built-in`, or a kind of source such as `openapi`. */
  kind: string;
  /** What that kind is called. */
  label?: Label;
  health: 'connecting' | 'up' | 'down';
  problem?: Problem;
  /** Set by the page, from the overview. */
  isConnected?: boolean;
  toolCount: number;
  tools: ListedTool[];
  skippedCount: number;
  skipped: { id: string; problem: Problem }[];
}

/** What `GET /api/tools` answers. A source's long lists are counted, and left empty. */
export interface ToolsOverview {
  sources: ListedSource[];
  /** The sources at which the person has connected an account. */
  connected?: string[];
}

/** What `POST /api/tools/offer` answers to a conversation's settings. */
export interface ToolsOffer {
  bySearch: boolean;
}
