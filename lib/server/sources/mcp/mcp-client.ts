import 'server-only';
import {
  Client,
  type ElicitRequest,
  type ElicitResult,
  isInputRequiredResult,
  type JSONRPCResponse,
  type Tool as McpTool,
} from '@modelcontextprotocol/client';
import { sourceError } from '@/lib/core/errors/source';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { redactReply } from '@/lib/server/config/redact';
import type { ToolContext } from '@/lib/tools/tool';
import { mapSchemas } from '../connector/map-schemas';
import { SchemaReader } from '../connector/schema-reader';
import { mendResult } from './mend-result';

/** Deadlines come as signals, so the client's own must never be the first to pass. */
export const NO_TIMEOUT = { timeout: 86_400_000 };

const PROBE_TIMEOUT_MS = 4000;
const MAX_INPUT_ROUNDS = 10;

/** A server may ask the person to fill in a form. It can't ask for files or a model. */
export class McpClient extends Client {
  readonly calls = new Set<ToolContext>();

  constructor(mode: 'auto' | 'legacy') {
    super(
      { name: 'infly-chat', version: '1' },
      {
        capabilities: { elicitation: { form: {} } },
        versionNegotiation: { mode, probe: { timeoutMs: PROBE_TIMEOUT_MS } },
      },
    );
    this.setRequestHandler('elicitation/create', ({ params }) => elicit(params, this.soleCaller()));
  }

  async call(
    { outputSchema: _, ...tool }: McpTool,
    input: Record<string, unknown>,
    context: ToolContext,
  ) {
    this.calls.add(context);
    try {
      let answers = {};
      for (let round = 0; round < MAX_INPUT_ROUNDS; round++) {
        const result = await this.callTool(
          { name: tool.name, arguments: input, ...answers },
          {
            ...NO_TIMEOUT,
            signal: context.signal,
            toolDefinition: tool,
            allowInputRequired: true,
            onprogress: ({ progress: done, total, message }) =>
              context.progress({ done, total, message }),
          },
        );
        if (!isInputRequiredResult(result)) return result;
        const inputResponses: Record<string, ElicitResult> = {};
        for (const [key, { params }] of Object.entries(result.inputRequests ?? {})) {
          inputResponses[key] = await elicit(Object(params), context);
        }
        answers = { inputResponses, requestState: result.requestState };
      }
      throw sourceError('input-not-given');
    } finally {
      this.calls.delete(context);
    }
  }

  /** An older server doesn't say which call it asks about, and nobody may see another's question. */
  private soleCaller(): ToolContext | undefined {
    const calls = [...this.calls];
    const last = calls.at(-1);
    const isSame = ({ visitor, conversation }: ToolContext) =>
      visitor === last?.visitor && conversation === last?.conversation;
    return calls.every(isSame) ? last : undefined;
  }

  protected override _onresponse(response: JSONRPCResponse) {
    super._onresponse(
      'result' in response ? { ...response, result: mendResult(response.result) } : response,
    );
  }
}

async function elicit(
  params: ElicitRequest['params'],
  context?: ToolContext,
): Promise<ElicitResult> {
  if (!context?.ask || !('requestedSchema' in params)) return { action: 'decline' };
  const asked = mapSchemas(params.requestedSchema, labelOptions);
  const schema = new SchemaReader(asked).read(asked);
  return (await context.ask(redactReply({ message: params.message, schema }))) as ElicitResult;
}

/** `enumNames` is how servers of the older revisions give an option its title. */
function labelOptions({ enumNames, ...field }: FieldSchema): FieldSchema {
  if (!Array.isArray(enumNames) || !field.enum) return field;
  const { enum: options, ...rest } = field;
  return { ...rest, oneOf: options.map((option, at) => ({ const: option, title: enumNames[at] })) };
}
