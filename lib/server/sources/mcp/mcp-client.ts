import type { OpenCall } from './open-calls';
import { OpenCalls } from './open-calls';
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
  private readonly calls = new OpenCalls();

  constructor(mode: 'auto' | 'legacy') {
    super(
      { name: 'infly-chat', version: '1' },
      {
        capabilities: { elicitation: { form: {} } },
        versionNegotiation: { mode, probe: { timeoutMs: PROBE_TIMEOUT_MS } },
      },
    );
    this.setRequestHandler('elicitation/create', async ({ params }, { mcpReq }) => {
      const call = await this.calls.findAsker(mcpReq.signal);
      if (!call) return { action: 'decline' };
      call.isAsking = true;
      return elicit(params, call.context).finally(() => (call.isAsking = false));
    });
  }

  async call(tool: McpTool, input: Record<string, unknown>, context: ToolContext) {
    const call: OpenCall = { context };
    const work = () => this.callInRounds(tool, input, context);
    const result = await (this.getProtocolEra() === 'legacy' ? this.calls.run(call, work) : work());
    return { result, missedQuestion: call.missedQuestion };
  }

  private async callInRounds(
    { outputSchema: _, ...tool }: McpTool,
    input: Record<string, unknown>,
    context: ToolContext,
  ) {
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
  }

  protected override _onresponse(response: JSONRPCResponse) {
    super._onresponse(
      'result' in response ? { ...response, result: mendResult(response.result) } : response,
    );
  }
}

async function elicit(
  params: ElicitRequest['params'],
  context: ToolContext,
): Promise<ElicitResult> {
  if (!context.ask || !('requestedSchema' in params)) return { action: 'decline' };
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
