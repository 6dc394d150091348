import { skipError } from '@/lib/core/errors/source';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { followReference } from '../connector/follow-reference';
import { inlineSchema } from '../connector/inline-schema';
import type { OpenApiDocument, OperationObject, Style } from './document';

/** In order of preference. */
const FORMATS = [
  ['json', /^(application\/([\w.-]+\+|\*\+)?json|text\/json|\*\/\*)\s*(;|$)/i],
  ['form', /^application\/x-www-form-urlencoded/i],
  ['multipart', /^multipart\/form-data/i],
  ['text', /^text\/plain/i],
] as const;

export interface BodyPlan {
  format: (typeof FORMATS)[number][0];
  contentType: string;
  schema: FieldSchema;
  required: boolean;
  encoding: Record<string, Style>;
}

export function planBody(
  { method }: { method: string },
  { requestBody }: OperationObject,
  document: OpenApiDocument,
): BodyPlan | undefined {
  const { content = {}, required = false } = followReference(requestBody, document) ?? {};
  const types = Object.keys(content);
  if (types.length === 0) return undefined;
  if (method === 'GET' || method === 'HEAD') {
    if (!required) return undefined;
    throw skipError('unsupported-request', { values: { what: `${method} + body` } });
  }

  const unsupported = skipError('unsupported-body', { values: { types: types.join(', ') } });
  for (const [format, pattern] of FORMATS) {
    const type = types.find((one) => pattern.test(one));
    if (!type) continue;
    const { schema: given = {}, encoding = {} } = content[type] ?? {};
    const whole = inlineSchema(given, document);
    const isForm = format === 'form' || format === 'multipart';
    const schema = withoutFields(
      isForm ? { ...whole, type: 'object' } : whole,
      ({ readOnly }) => readOnly,
    );
    const plan = {
      format,
      contentType: type.includes('*') ? 'application/json' : type,
      required,
      encoding,
    };
    if (format === 'json') return { ...plan, schema };

    // An optional file can be left out, as long as something else remains to be sent.
    const typed = withoutFields(schema, isFile);
    const lostAll = schema.properties && Object.keys(typed.properties ?? {}).length === 0;
    if (isFile(schema) || lostAll || typed.required?.length !== schema.required?.length) break;
    return { ...plan, schema: format === 'text' ? { ...typed, type: 'string' } : typed };
  }
  throw unsupported;
}

function isFile({ format, contentMediaType, items }: FieldSchema): boolean {
  return format === 'binary' || Boolean(contentMediaType) || Boolean(items && isFile(items));
}

function withoutFields(schema: FieldSchema, isUnwanted: (field: FieldSchema) => unknown) {
  const { properties, required, items, anyOf } = schema;
  const inner = (child: FieldSchema): FieldSchema => withoutFields(child, isUnwanted);
  const kept = Object.entries(properties ?? {}).filter(([, field]) => !isUnwanted(field));
  return {
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(kept.map(([name, field]) => [name, inner(field)])),
    }),
    ...(required && { required: required.filter((name) => !isUnwanted(properties?.[name] ?? {})) }),
    ...(items && { items: inner(items) }),
    ...(anyOf && { anyOf: anyOf.map(inner) }),
  };
}
