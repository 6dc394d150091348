import { toJsonValue } from './to-json-value';
import 'server-only';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Label } from '@/lib/core/i18n/locale';
import { isObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { findFaults } from '@/lib/core/schema/validate';
import type { Tool, ToolContext, ToolResult } from './tool';

declare module 'zod' {
  interface GlobalMeta {
    label?: Label;
    optionLabels?: Record<string, Label>;
  }
}

type Traits = Pick<
  Tool,
  | 'timeoutMs'
  | 'approval'
  | 'readOnly'
  | 'isOfUse'
  | 'rulesFor'
  | 'loads'
  | 'sealed'
  | 'holdsNoData'
>;

interface ToolDefinition<Input, Output> extends Traits {
  name: string;
  title?: Label;
  description: string;
  input: z.ZodType<Input>;

  /** Throw an `AppError` to choose what the card and the model are told about a failure. */
  run(input: Input, context: ToolContext): Output | Promise<Output>;
  /** A shorter result for the model. By default it gets what the card gets. */
  forModel?(output: Output): unknown;
}

interface ZodTool extends Tool {
  input: z.ZodType;
}

export function defineTool<Input, Output>(definition: ToolDefinition<Input, Output>): Tool {
  const { run, forModel, ...rest } = definition;
  return zodTool(rest, async (input, context) => {
    const output = await run(input, context);
    return toResult(output, forModel ? forModel(output) : output);
  });
}

export function toResult(returned: unknown, told: unknown): ToolResult {
  const output = toJsonValue(returned);
  return { output, forModel: told === returned ? output : toJsonValue(told) };
}

/** zod checks last, as it can refine and transform in ways that JSON Schema can't describe. */
export function zodTool<Input>(
  {
    name,
    title = name,
    description,
    input,
    ...traits
  }: Omit<ToolDefinition<Input, never>, 'run' | 'forModel'>,
  run: (input: Input, context: ToolContext) => Promise<ToolResult>,
): ZodTool {
  return {
    input,
    spec: { name, title, schema: toSchema(input) },
    description,
    parameters: toSchema(input, removeLabels),
    ...traits,
    check(value) {
      const parsed = input.safeParse(value);
      if (!parsed.success) return { ok: false, issues: z.prettifyError(parsed.error) };
      return { ok: true, run: (context) => run(parsed.data, context) };
    },
  };
}

/**
 * The arguments as the tool will read them, once zod or a source has trimmed, coerced or dropped any.
 * They stay as given where the result is no longer arguments, as when text becomes a `Date`.
 */
export function tidyInput(tool: Tool | ZodTool, given: unknown): unknown {
  if (!('input' in tool)) {
    const checked = tool.check(given);
    return (checked.ok && checked.input) || given;
  }
  const { data } = tool.input.safeParse(given);
  const isSame = (candidate: unknown) =>
    isJson(candidate) &&
    findFaults(tool.spec.schema, candidate).length === 0 &&
    isDeepStrictEqual(defined(tool.input.safeParse(candidate).data), defined(data));
  // Defaults are left for the form to name, unless they come out differently each time.
  return [onlyGiven(data, given), data].find(isSame) ?? given;
}

const defined = (value: unknown) => onlyGiven(value, value);
const isJson = (value: unknown) => z.json().safeParse(value).success;

function onlyGiven(parsed: unknown, given: unknown): unknown {
  if (Array.isArray(parsed) && Array.isArray(given)) {
    return parsed.map((item, index) => onlyGiven(item, given[index]));
  }
  if (!isObject(parsed) || !isObject(given)) return parsed;
  const keys = Object.keys(given).filter((key) => parsed[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, onlyGiven(parsed[key], given[key])]));
}

const COERCED_FROM: Record<string, FieldSchema> = {
  date: { type: 'string', format: 'date-time' },
  bigint: { type: 'integer' },
};

function toSchema(input: z.ZodType, edit?: (schema: Record<string, unknown>) => void) {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { type, coerce } = Object(zodSchema._zod.def);
      if (COERCED_FROM[type] && !coerce)
        throw new Error(`JSON has no ${type}. Use z.coerce.${type}().`);
      Object.assign(jsonSchema, COERCED_FROM[type]);
      edit?.(jsonSchema);
    },
  });
  return schema as FieldSchema;
}

function removeLabels(schema: Record<string, unknown>) {
  delete schema.label;
  delete schema.optionLabels;
}
