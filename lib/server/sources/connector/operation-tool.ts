import { parsed } from '@/lib/server/bytes/unparsed';
import 'server-only';
import { capTokens } from '@/lib/core/context/estimate-tokens';
import { describeProblem } from '@/lib/core/errors/app-error';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { describeFaults } from '@/lib/core/schema/validate';
import { redactReply } from '@/lib/server/config/redact';
import type { Tool, ToolContext, ToolResult } from '@/lib/tools/tool';
import type { Operation, SourceReply } from './connector';
import { mapSchemas } from './map-schemas';
import { mendArguments } from './mend-arguments';

export const MAX_DESCRIPTION_TOKENS = 600;

/** A form gets the parts that a schema refers to, such as a tree's nodes, unless they are a whole API's. */
const MAX_FORM_DEFINITIONS = 12;

const withoutReferences = (schema: FieldSchema) =>
  mapSchemas(schema, ({ $ref: _, ...rest }) => rest);

export function operationTool(name: string, operation: Operation): Tool {
  const $defs = operation.definitions(MAX_FORM_DEFINITIONS);
  const words = {
    title: operation.title,
    description: capTokens(operation.description, MAX_DESCRIPTION_TOKENS),
    schema:
      Object.keys($defs).length > 0
        ? { ...operation.schema, $defs }
        : withoutReferences(operation.schema),
  };
  const { title, description, schema } = redactReply(words, JSON.stringify(words));
  const { $defs: hasParts, dependentRequired: _, ...plain } = schema;
  const parameters = hasParts ? withoutReferences(plain) : plain;
  let whole: FieldSchema | undefined;
  return {
    spec: { name, title: title || name, schema },
    description,
    parameters,
    readOnly: operation.readOnly,
    approval: operation.readOnly ? undefined : 'required',
    check(given) {
      whole ??= { ...operation.schema, $defs: operation.definitions() };
      const input = describeFaults(whole, given) ? mendArguments(parameters, given) : given;
      const issues = describeFaults(whole, input);
      const call = issues ? { issues } : operation.prepare(Object(input));
      if ('issues' in call) return { ok: false, issues: redactReply(call.issues) };
      return {
        ok: true,
        input: call.input ?? input,
        run: async (context) => toResult(await call.send(context), context),
      };
    },
  };
}

function toResult(
  { value, images = [], notice, page }: SourceReply,
  { locale }: ToolContext,
): ToolResult {
  if (images.length === 0 && !notice) return { output: value, forModel: value, page };
  const result = parsed(value);
  const unseen = images.length > 0 && `${images.length} shown to the user. You can't see them.`;
  return {
    output: {
      ...(notice && { notice: notice.message[locale] }),
      result,
      ...(unseen && { images }),
    },
    forModel: {
      ...(notice && { notice: describeProblem(notice) }),
      ...(unseen && { images: unseen }),
      result,
    },
  };
}
