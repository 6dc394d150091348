import { AppError, type Problem } from '@/lib/core/errors/app-error';
import { skipError } from '@/lib/core/errors/source';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { ToolContext } from '@/lib/tools/tool';

export interface SourceReply {
  /** With no credential left in it. */
  value: unknown;
  /** Data URLs. */
  images?: string[];
}

export type PreparedCall =
  { issues: string } | { send(context: ToolContext): Promise<SourceReply> };

/** An MCP tool or an OpenAPI operation. */
export interface Operation {
  /** Its name within the source. */
  id: string;
  title?: string;
  description: string;
  schema: FieldSchema;
  readOnly: boolean;
  /** Validates the arguments, and sends nothing yet. */
  prepare(input: unknown): PreparedCall;
}

export interface Catalog {
  operations: Operation[];
  skipped: { id: string; problem: Problem }[];
}

/** What differs between kinds of source. */
export interface Connector {
  /** Rejects if the source is down. */
  load(signal: AbortSignal): Promise<Catalog>;
  close?(): Promise<void>;
}

export interface Candidate {
  id: string;
  /** Another name that `include` may know it by. */
  alias?: string;
  /** Throws a `skipError` if it can't be supported. */
  build(): Omit<Operation, 'id'>;
}

/** One bad definition costs only its own tool. */
export function buildCatalog(candidates: Candidate[], include?: string[]): Catalog {
  const isCalled = (name: string, { id, alias }: Candidate) => name === id || name === alias;
  const { problem } = skipError('not-in-source');
  const missing = include?.filter((name) => !candidates.some((one) => isCalled(name, one))) ?? [];
  const catalog: Catalog = { operations: [], skipped: missing.map((id) => ({ id, problem })) };

  for (const candidate of new Map(candidates.map((one) => [one.id, one])).values()) {
    if (include && !include.some((name) => isCalled(name, candidate))) continue;
    const { id, build } = candidate;
    try {
      catalog.operations.push({ id, ...build() });
    } catch (error) {
      const reason = error instanceof AppError ? error : skipError('malformed-definition');
      catalog.skipped.push({ id, problem: reason.problem });
    }
  }
  return catalog;
}
