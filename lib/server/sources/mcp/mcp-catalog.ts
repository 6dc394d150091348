import 'server-only';
import {
  Client,
  type Tool as McpTool,
  ProtocolError,
  SdkHttpError,
  SseError,
} from '@modelcontextprotocol/client';
import { skipError, sourceError } from '@/lib/core/errors/source';
import { describeFaults } from '@/lib/core/schema/validate';
import { buildCatalog, type Catalog, type Operation } from '../connector/connector';
import { httpError } from '../connector/failures';
import { inlineSchema } from '../connector/inline-schema';
import { causeOfFailedReply } from './failed-reply';
import { readResult } from './read-result';

/** Deadlines come as signals, so the client's own must never be the first to pass. */
export const NO_TIMEOUT = { timeout: 600_000 };

/** Lends a connected client to `use`. How it is connected is up to the transport. */
export type WithClient = <T>(
  signal: AbortSignal,
  use: (client: Client, signal: AbortSignal) => Promise<T>,
) => Promise<T>;

/** It declares no capabilities, so a server can't ask for files, a model or a person. */
export function createClient(): Client {
  return new Client({ name: 'infly-chat', version: '1' });
}

export async function loadMcpCatalog(
  withClient: WithClient,
  include: string[] | undefined,
  signal: AbortSignal,
): Promise<Catalog> {
  const { tools } = await withClient(signal, (client, signal) =>
    client.listTools(undefined, { ...NO_TIMEOUT, signal, cacheMode: 'bypass' }),
  ).catch(explain);
  const candidates = tools.map((tool) => ({
    id: tool.name,
    build: () => toOperation(tool, withClient),
  }));
  return buildCatalog(candidates, include);
}

function toOperation(tool: McpTool, withClient: WithClient): Omit<Operation, 'id'> {
  if (tool.execution?.taskSupport === 'required') throw skipError('needs-tasks');
  const schema = { properties: {}, ...inlineSchema(tool.inputSchema, tool.inputSchema) };
  const title = tool.title ?? tool.annotations?.title;
  return {
    title,
    description: tool.description ?? title ?? tool.name,
    schema,
    readOnly: tool.annotations?.readOnlyHint === true,
    prepare(input) {
      const issues = describeFaults(schema, input);
      if (issues) return { issues };
      const params = { name: tool.name, arguments: input as Record<string, unknown> };
      return {
        send: ({ signal, progress }) =>
          withClient(signal, (client, signal) =>
            client.callTool(params, {
              ...NO_TIMEOUT,
              signal,
              onprogress: ({ progress: done, total, message }) =>
                progress({ done, total, message }),
            }),
          ).then(readResult, explain),
      };
    },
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
