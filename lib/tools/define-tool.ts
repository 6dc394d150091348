import 'server-only';
import { z } from 'zod';
import type { Label } from '@/lib/core/i18n/locale';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { Approval, Tool, ToolContext, ToolResult } from './tool';

declare module 'zod' {
  interface GlobalMeta {
    label?: Label;
    optionLabels?: Record<string, Label>;
  }
}

interface ToolDefinition<Input, Output> {
  name: string;
  title?: Label;
  description: string;
  input: z.ZodType<Input>;
  timeoutMs?: number;
  approval?: Approval;
  /** Throw an `AppError` to choose what the card and the model are told about a failure. */
  run(input: Input, context: ToolContext): Output | Promise<Output>;
  /** A shorter result for the model. By default it gets what the card gets. */
  forModel?(output: Output): unknown;
}

export function defineTool<Input, Output>(definition: ToolDefinition<Input, Output>): Tool {
  return zodTool(definition, async (input, context) => {
    const output = await definition.run(input, context);
    return { output, forModel: definition.forModel ? definition.forModel(output) : output };
  });
}

/** zod has the last word, as it can refine and transform in ways that JSON Schema can't describe. */
export function zodTool<Input>(
  {
    name,
    title = name,
    description,
    input,
    timeoutMs,
    approval,
  }: Omit<ToolDefinition<Input, never>, 'run' | 'forModel'>,
  run: (input: Input, context: ToolContext) => Promise<ToolResult>,
): Tool {
  return {
    spec: { name, title, schema: toSchema(input) },
    description,
    parameters: toSchema(input, removeLabels),
    timeoutMs,
    approval,
    check(value) {
      const parsed = input.safeParse(value);
      if (!parsed.success) return { ok: false, issues: z.prettifyError(parsed.error) };
      return { ok: true, run: (context) => run(parsed.data, context) };
    },
  };
}

function toSchema(input: z.ZodType, edit?: (schema: Record<string, unknown>) => void) {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    override: ({ jsonSchema }) => edit?.(jsonSchema),
  });
  return schema as FieldSchema;
}

function removeLabels(schema: Record<string, unknown>) {
  delete schema.label;
  delete schema.optionLabels;
}
