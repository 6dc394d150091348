import { sourceError } from '@/lib/core/errors/source';
import { asText } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { ToolContext } from '@/lib/tools/tool';
import type { BodyPlan } from './plan-body';
import { formPairs, joinPairs } from './serialize';
import { writeJson } from './write-json';

/** Also sets the body's type in `headers`. */
export async function writeBody(
  { format, contentType, encoding, fileFields }: BodyPlan,
  schema: FieldSchema,
  definitions: Record<string, FieldSchema>,
  value: unknown,
  headers: Headers,
  context: ToolContext,
): Promise<BodyInit> {
  const fields = () => Object.entries(Object(value));
  if (format === 'multipart') {
    const form = new FormData();
    for (const [name, field] of fields()) {
      const items = field === null ? [] : [field].flat().map((item) => asText(item));
      if (items.length === 0) form.append(name, '');
      for (const item of items) {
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
  if (format === 'json') return writeJson(value, schema, definitions);
  if (format === 'text') return asText(value);
  return joinPairs(fields().flatMap(([name, field]) => formPairs(name, field, encoding[name])));
}

async function attached(given: string, { file }: ToolContext): Promise<File> {
  if (!file) throw sourceError('nothing-attached');
  const { name, mediaType, bytes } = await file(given);
  return new File([bytes as BlobPart], name, { type: mediaType });
}
