import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

const nameIn = (reference: unknown) => String(reference).replace(/.*\//, '');

/** Writes OpenAPI's discriminator into each of a union's choices, as the value that selects it. */
export function tagChoices(
  choices: FieldSchema[],
  written: FieldSchema[] = [],
  discriminator: unknown,
) {
  const { propertyName: key, mapping = {} } = Object(discriminator);
  if (typeof key !== 'string') return choices;
  return choices.map((choice, index): FieldSchema => {
    const reference = written[index]?.$ref;
    const field = choice.properties?.[key] ?? { type: 'string' };
    if (!reference || 'const' in field || field.enum?.length === 1) return choice;
    const name = nameIn(reference);
    const mapped = Object.keys(mapping).filter((tag) => nameIn(mapping[tag]) === name);
    const named = field.enum?.filter((tag) => String(tag).toLowerCase() === name.toLowerCase());
    const tags = mapped.length > 0 ? mapped : (named ?? []);
    // The value should then be the schema's name, but many services take another.
    if (tags.length === 0) return { ...choice, title: name };
    return {
      ...choice,
      properties: { ...choice.properties, [key]: { ...field, enum: tags } },
      required: [...new Set([key, ...(choice.required ?? [])])],
    };
  });
}
