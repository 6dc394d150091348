import type { Problem } from '@/lib/core/errors/app-error';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { User } from '@/lib/core/protocol/user';
import type { Tool, ToolContext, ToolResult } from '@/lib/tools/tool';
import type { SchemaReader } from './schema-reader';

export interface SourceReply {
  /** With no credential left in it. */
  value: unknown;
  /** Data URLs. */
  images?: string[];
  /** What the person and the model must know besides. */
  notice?: Problem;
  page?: ToolResult['page'];
}

export type PreparedCall =
  | { issues: string }
  | {
      /** The arguments that are sent, if some of those given are not. */
      input?: Record<string, unknown>;
      send(context: ToolContext): Promise<SourceReply>;
    };

/** An MCP tool or an OpenAPI operation. */
export interface Operation {
  title?: string;
  description: string;
  /** A `$ref` stands where it was cut short, and `definitions` follows those. */
  schema: FieldSchema;
  definitions: SchemaReader['definitions'];
  readOnly: boolean;
  /** For arguments that fit the schema. Sends nothing yet. */
  prepare(input: Record<string, unknown>): PreparedCall;
}

interface Listing {
  /** Its name within the source. */
  id: string;
  tags?: string[];
  /** Such as `GET /orders/{id}`. */
  route?: string;
}

export interface Candidate extends Listing {
  /** Throws a `skipError` if it can't be supported. */
  build(): Operation | Tool;
}

/** Its `tool` is still named by its `id`. */
export interface Entry extends Listing {
  tool: Tool;
}

export interface Catalog {
  entries: Entry[];
  skipped: { id: string; problem: Problem }[];
  /** What the source says about how to use it. */
  instructions?: string;
  /** Its tools are listed only to someone who has connected their account. */
  isLocked?: boolean;
}

/** What differs between kinds of source. */
export interface Connector {
  /** Rejects if the source is down, and gives the same catalog again while nothing has changed. */
  load(signal: AbortSignal, user?: User): Promise<Catalog>;
  close?(): Promise<void>;
}
