import 'server-only';
import {
  type Tool as McpTool,
  ProtocolError,
  SdkHttpError,
  SseError,
} from '@modelcontextprotocol/client';
import { capTokens } from '@/lib/core/context/estimate-tokens';
import { AppError } from '@/lib/core/errors/app-error';
import { skipError, sourceError, withLostSession } from '@/lib/core/errors/source';
import { redactReply } from '@/lib/server/config/redact';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import type { ToolContext } from '@/lib/tools/tool';
import { buildCatalog } from '../connector/build-catalog';
import type { Catalog, Connector, Operation } from '../connector/connector';
import { httpError, toSourceProblem } from '../connector/failures';
import { MAX_DESCRIPTION_TOKENS } from '../connector/operation-tool';
import { SchemaReader } from '../connector/schema-reader';
import { causeOfFailedReply } from './failed-reply';
import { type McpClient, NO_TIMEOUT } from './mcp-client';
import { MALFORMED } from './mend-result';
import { toSourceReply } from './to-source-reply';

export type Borrower = Pick<ToolContext, 'signal' | 'visitor' | 'conversation' | 'user' | 'ask'>;

/**
 * Lends a connected client to `use`. How it is connected is up to the transport. `startedOver` says
 * that the server has forgotten this conversation's earlier calls.
 */
export type WithClient = <T>(
  borrower: Borrower,
  use: (client: McpClient, startedOver?: boolean) => Promise<T>,
) => Promise<T>;

export function catalogLoader(withClient: WithClient, config: SourceConfig): Connector['load'] {
  let last: { listing: string; catalog: Catalog } | undefined;
  return async (signal, user) => {
    const { tools, instructions } = await withClient({ signal, user }, async (client) => ({
      ...(await client.listTools(undefined, { ...NO_TIMEOUT, signal, cacheMode: 'bypass' })),
      instructions: client.getInstructions(),
    })).catch(explain);
    const listing = JSON.stringify([tools, instructions]);
    if (last?.listing === listing) return last.catalog;

    const candidates = tools.map((tool) => ({
      id: tool.name,
      build: () => toOperation(tool, withClient),
    }));
    const catalog = await buildCatalog(candidates, config);
    catalog.instructions =
      instructions && capTokens(redactReply(instructions), MAX_DESCRIPTION_TOKENS);
    last = { listing, catalog };
    return catalog;
  };
}

function toOperation(tool: McpTool, withClient: WithClient): Operation {
  if (tool._meta?.[MALFORMED]) throw skipError('malformed-definition');
  if (tool.execution?.taskSupport === 'required') throw skipError('needs-tasks');
  const reader = new SchemaReader(tool.inputSchema);
  const title = tool.title ?? tool.annotations?.title;
  return {
    title,
    description: tool.description ?? title ?? tool.name,
    schema: { properties: {}, ...reader.read(tool.inputSchema) },
    definitions: (limit) => reader.definitions(limit),
    readOnly: tool.annotations?.readOnlyHint === true,
    prepare: (input) => ({
      async send(context) {
        let isLost = false;
        try {
          const { result, missedQuestion } = await withClient(
            context,
            (client, startedOver = false) => {
              isLost = startedOver;
              return client.call(tool, input, context);
            },
          ).catch(explain);
          const notice = missedQuestion ? 'question-missed' : isLost && 'session-lost';
          return {
            ...toSourceReply(result),
            ...(notice && { notice: sourceError(notice).problem }),
          };
        } catch (error) {
          if (!isLost) throw error;
          throw new AppError(withLostSession(toSourceProblem(error, 'source-interrupted')));
        }
      },
    }),
  };
}

function explain(error: unknown): never {
  if (error instanceof SdkHttpError) {
    const { text } = error.data;
    throw httpError(error.status, typeof text === 'string' ? text : undefined);
  }
  if (error instanceof SseError) {
    throw error.code && error.code >= 300
      ? httpError(error.code)
      : sourceError('source-unreachable');
  }
  if (error instanceof ProtocolError) {
    throw (
      causeOfFailedReply(error) ?? sourceError('tool-reported-error', { detail: error.message })
    );
  }
  throw error;
}
