import { skipError } from '@/lib/core/errors/source';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { withoutNull } from '@/lib/core/schema/read-schema';
import { followReference } from '../connector/follow-reference';
import type { SchemaReader } from '../connector/schema-reader';
import type { OperationObject, Style } from './document';

/** In order of preference. */
const FORMATS = [
  ['json', /^(application\/([\w.-]+\+|\*\+)?json|text\/json|\*\/\*)\s*(;|$)/i],
  ['form', /^application\/x-www-form-urlencoded/i],
  ['multipart', /^multipart\/form-data/i],
  ['text', /^text\/(?!xml)|^application\/(x-)?(yaml|ndjson|jsonl|graphql|sql)/i],
  ['file', /^(?!multipart\/|(application|text)\/([\w.-]+\+)?xml)/i],
] as const;

const FILE_NAME = 'The name of a file that the user attached.';

export interface BodyPlan {
  format: (typeof FORMATS)[number][0];
  /** Undefined where the document accepts more than one. */
  contentType?: string;
  schema: FieldSchema;
  required: boolean;
  encoding: Record<string, Style>;
  /** The fields whose arguments name attached files. */
  fileFields: string[];
}

export function planBody(
  { method }: { method: string },
  { requestBody }: OperationObject,
  reader: SchemaReader,
): BodyPlan | undefined {
  const { content = {}, required = false } = followReference(requestBody, reader.document) ?? {};
  const types = Object.keys(content);
  if (types.length === 0) return undefined;
  if (method === 'GET' || method === 'HEAD') {
    if (!required) return undefined;
    throw skipError('unsupported-request', { values: { what: `${method} + body` } });
  }

  for (const [format, pattern] of FORMATS) {
    const type = types.find((one) => pattern.test(one));
    if (!type) continue;
    const media = followReference(content[type], reader.document) ?? {};
    const schema = reader.read(media.schema ?? {});
    const contentType = type.includes('*') ? undefined : type;
    const plan = {
      format,
      contentType,
      schema,
      required,
      encoding: media.encoding ?? {},
      fileFields: [],
    };
    if (format === 'file' || (isFile(schema) && (format === 'text' || !contentType))) {
      const onlyType = types.length === 1 ? contentType : undefined;
      return { ...plan, format: 'file', contentType: onlyType, schema: fileName(schema) };
    }
    if (format === 'json') return plan;
    if (format !== 'text') return planForm(plan);
    return {
      ...plan,
      contentType: contentType ?? 'text/plain',
      schema: { ...schema, type: 'string' },
    };
  }
  throw skipError('unsupported-body', { values: { types: types.join(', ') } });
}

function planForm(plan: BodyPlan): BodyPlan | undefined {
  const { properties, required = [], additionalProperties } = plan.schema;
  const fields = Object.entries(properties ?? {});
  if (fields.length === 0 && additionalProperties === false) return undefined;

  // A model would make up an optional file, so one is offered only where sending it is the point.
  const isUpload = required.every((name) => isFile(properties?.[name] ?? {}));
  const offered = fields.filter(
    ([name, field]) => !isFile(field) || isUpload || required.includes(name),
  );
  const fileFields = offered.filter(([, field]) => isFile(field)).map(([name]) => name);
  const named = offered.map(([name, field]) => [name, isFile(field) ? fileName(field) : field]);
  return {
    ...plan,
    format: fileFields.length > 0 ? 'multipart' : plan.format,
    schema: {
      ...plan.schema,
      type: 'object',
      ...(properties && { properties: Object.fromEntries(named) }),
    },
    fileFields,
  };
}

function isFile(schema: FieldSchema): boolean {
  const { format, contentMediaType, items } = withoutNull(schema);
  const holdsBytes = contentMediaType && contentMediaType !== 'application/json';
  return format === 'binary' || Boolean(holdsBytes) || Boolean(items && isFile(items));
}

function fileName(schema: FieldSchema): FieldSchema {
  const { title, description, items } = withoutNull(schema);
  return {
    ...(title && { title }),
    ...(items ? { type: 'array', items: { type: 'string' } } : { type: 'string' }),
    description: [FILE_NAME, description].filter(Boolean).join(' '),
  };
}

/** The service fills such fields in, and a request leaves them out. */
export function withoutReadOnly(schema: FieldSchema): FieldSchema {
  const { properties, required } = schema;
  if (!properties) return schema;
  const isSent = (name: string) => !properties[name]?.readOnly;
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => isSent(name))),
    ...(required && { required: required.filter(isSent) }),
  };
}
