import { toResult } from './define-tool';
import 'server-only';
import { asSchema, type Tool as SdkTool } from 'ai';
import { nanoid } from 'nanoid';
import { z } from 'zod';
import { turnError } from '@/lib/core/errors/turn';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { describeFaults } from '@/lib/core/schema/validate';
import { zodTool } from './define-tool';
import type { Tool, ToolContext } from './tool';

/** One of ours, or the SDK's tools by name, as `streamText` takes them. */
export type ToolEntry = Tool | Record<string, SdkTool>;

export function toTools(entry: ToolEntry): Tool[] {
  if (typeof entry.check === 'function') return [entry as Tool];
  if ('inputSchema' in entry)
    throw new Error('An AI SDK tool needs a name: list it as { its_name: theTool }.');
  return Object.entries(entry as Record<string, SdkTool>).map(([name, tool]) =>
    fromSdkTool(name, tool),
  );
}

/** A `needsApproval` function counts as true: it would have to run before the person is asked. */
export function fromSdkTool(name: string, tool: SdkTool): Tool {
  const { title = name, description = '', inputSchema, needsApproval } = tool;
  if (!tool.execute)
    throw new Error(`${name} has no execute function, and tools run on the server.`);
  const common = {
    description: typeof description === 'string' ? description : description({ context: {} }),
    readOnly: 'readOnly' in tool && tool.readOnly === true,
    approval: needsApproval ? ('required' as const) : undefined,
  };
  if (inputSchema instanceof z.ZodType) {
    const run = (input: unknown, context: ToolContext) => execute(tool, input, context);
    return zodTool({ ...common, name, title, input: inputSchema }, run);
  }

  const { jsonSchema, validate } = asSchema(inputSchema);
  if ('then' in jsonSchema)
    throw new Error(`${name} has a schema that is not ready when it loads.`);
  const { $schema: _, ...schema } = jsonSchema as FieldSchema;
  return {
    ...common,
    spec: { name, title, schema },
    parameters: schema,
    check(input) {
      const issues = describeFaults(schema, input);
      if (issues) return { ok: false, issues };
      return {
        ok: true,
        async run(context) {
          const parsed = (await validate?.(input)) ?? { success: true, value: input };
          if (!parsed.success)
            throw turnError('invalid-arguments', { detail: parsed.error.message });
          return execute(tool, parsed.value, context);
        },
      };
    },
  };
}

async function execute(tool: SdkTool, input: unknown, { signal, user }: ToolContext) {
  const toolCallId = nanoid();
  const returned = await tool.execute?.(input, {
    toolCallId,
    messages: [],
    abortSignal: signal,
    context: { user },
  });
  let output = returned;
  // A generator yields its result in ever more complete drafts.
  if (Symbol.asyncIterator in Object(returned)) for await (output of returned);
  const told = await tool.toModelOutput?.({ toolCallId, input, output });
  return toResult(output, told && 'value' in told ? told.value : output);
}
