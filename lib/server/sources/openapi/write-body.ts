import { sourceError } from '@/lib/core/errors/source';
import { asText, isObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { withoutNull } from '@/lib/core/schema/read-schema';
import { takesLongIntegers } from '@/lib/core/schema/validate';
import type { ToolContext } from '@/lib/tools/tool';
import type { BodyPlan } from './plan-body';
import { formPairs, joinPairs } from './serialize';

/** Also sets the body's type in `headers`. */
export async function writeBody(
  { format, contentType, encoding, fileFields }: BodyPlan,
  schema: FieldSchema,
  value: unknown,
  headers: Headers,
  context: ToolContext,
): Promise<BodyInit> {
  const fields = () => Object.entries(Object(value)).filter(([, field]) => field !== null);
  if (format === 'multipart') {
    const form = new FormData();
    for (const [name, field] of fields()) {
      for (const item of [field].flat().map(asText)) {
        form.append(name, fileFields.includes(name) ? await attached(item, context) : item);
      }
    }
    // `fetch` writes the type itself, with the boundary.
    headers.delete('content-type');
    return form;
  }
  if (format === 'file') {
    const file = await attached(asText(value), context);
    headers.set('content-type', contentType ?? (file.type || 'application/octet-stream'));
    return file;
  }
  headers.set('content-type', contentType ?? 'application/json');
  if (format === 'json') return toJson(value, schema);
  if (format === 'text') return asText(value);
  return joinPairs(fields().flatMap(([name, field]) => formPairs(name, field, encoding[name])));
}

/** A long integer has come this far as a string, and the service expects a number. */
function toJson(value: unknown, given: FieldSchema | undefined): string {
  const schema = withoutNull(given);
  if (Array.isArray(value)) return `[${value.map((item) => toJson(item, schema.items))}]`;
  const choices = [schema, ...(schema.anyOf ?? [])];
  if (isObject(value)) {
    const fieldOf = (key: string) =>
      choices.find(({ properties = {} }) => Object.hasOwn(properties, key))?.properties?.[key] ??
      Object(schema.additionalProperties);
    return `{${Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}:${toJson(field, fieldOf(key))}`)}}`;
  }
  const isLong =
    typeof value === 'string' &&
    /^-?[1-9]\d{15,19}$/.test(value) &&
    choices.some(takesLongIntegers);
  const takesText = choices.some(({ type }) => [type].flat().includes('string'));
  return isLong && !takesText ? value : JSON.stringify(value);
}

async function attached(given: string, { file }: ToolContext): Promise<File> {
  if (!file) throw sourceError('nothing-attached');
  const { name, mediaType, bytes } = await file(given);
  return new File([bytes as BlobPart], name, { type: mediaType });
}
