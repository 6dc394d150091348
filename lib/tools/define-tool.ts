import 'server-only';
import { z } from 'zod';
import type { Label } from '@/lib/core/i18n/locale';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { Approval, Tool, ToolContext } from './tool';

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
  const { name, title = name, description, input, timeoutMs, approval, forModel } = definition;
  return {
    spec: { name, title, schema: toSchema(input) },
    description,
    parameters: toSchema(input, removeLabels),
    timeoutMs,
    approval,
    check(value) {
      const parsed = input.safeParse(value);
      if (!parsed.success) return { ok: false, issues: z.prettifyError(parsed.error) };
      return {
        ok: true,
        async run(context) {
          const output = await definition.run(parsed.data, context);
          return { output, forModel: forModel ? forModel(output) : output };
        },
      };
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
