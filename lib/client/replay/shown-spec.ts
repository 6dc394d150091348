import { type JsonNode, LiveJson } from '@/lib/client/reply/live-json';
import { type Locale, localize } from '@/lib/core/i18n/locale';
import type { FieldSchema, ToolSpec } from '@/lib/core/protocol/tool-spec';
import type { CallPart } from '@/lib/core/reply/reply';
import {
  fieldLabel,
  fieldOrder,
  optionLabel,
  propertySchema,
  withoutNull,
} from '@/lib/core/schema/read-schema';

/** A card lists the choices that were not taken only when there are this few. */
const MAX_LISTED_CHOICES = 6;

/** The part of a tool's definition that the cards of `calls` draw: labels and visible choices. */
export function shownSpec({ name, title, schema }: ToolSpec, calls: CallPart[]): ToolSpec {
  const values = calls.flatMap(
    ({ corrected, written }) => new LiveJson().write(corrected ?? written).root ?? [],
  );
  return {
    name,
    title: inBoth((locale) => localize(title, locale)),
    schema: shownFields(schema, values, false),
  };
}

const inBoth = (write: (locale: Locale) => string) => ({ en: write('en'), zh: write('zh') });

function shownFields(schema: FieldSchema, values: JsonNode[], inList: boolean): FieldSchema {
  const objects = values.filter((value) => value.kind === 'object');
  const keys = fieldOrder(
    schema,
    objects.flatMap(({ entries }) => [...entries.keys()]),
  );
  const properties = keys.map((key) => {
    const property = propertySchema(schema, key);
    const own = objects.flatMap(({ entries }) => entries.get(key) ?? []);
    const label = inBoth((locale) => fieldLabel(property, key, locale));
    return [key, { label, ...shownValue(property, own, inList) }];
  });
  return { type: 'object', required: schema.required, properties: Object.fromEntries(properties) };
}

function shownValue(schema: FieldSchema, values: JsonNode[], inList: boolean): FieldSchema {
  const items = values.flatMap((value) => (value.kind === 'array' ? value.items : []));
  if (items.length > 0) return { items: shownValue(withoutNull(schema.items), items, true) };
  if (values.some(({ kind }) => kind === 'object')) return shownFields(schema, values, inList);
  if (schema.contentMediaType === 'application/sql') return { contentMediaType: 'application/sql' };
  if (!schema.enum || values.some(({ kind }) => kind === 'array')) return {};

  const all = schema.enum.filter((option) => option !== null).map(String);
  const listsAll = !inList && all.length <= MAX_LISTED_CHOICES;
  const taken = new Set(values.map((value) => 'text' in value && value.text));
  const options = all.filter((option) => listsAll || taken.has(option));
  const labels = options
    .filter((option) => optionLabel(schema, option, 'en'))
    .map((option) => [option, inBoth((locale) => optionLabel(schema, option, locale) ?? '')]);
  return { enum: options, optionLabels: Object.fromEntries(labels) };
}
