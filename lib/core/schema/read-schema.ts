import { type Locale, localize } from '@/lib/core/i18n/locale';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

/** Looks through the `anyOf` that "this or null" is usually written as. */
export function withoutNull(schema: FieldSchema = {}): FieldSchema {
  const { anyOf, oneOf, ...rest } = schema;
  const choices = (anyOf ?? oneOf)?.filter(({ type }) => type !== 'null');
  return choices?.length === 1 ? { ...choices[0], ...rest } : schema;
}

export function propertySchema({ properties = {} }: FieldSchema, key: string): FieldSchema {
  return Object.hasOwn(properties, key) ? withoutNull(properties[key]) : {};
}

export function fieldLabel(schema: FieldSchema, key: string, locale: Locale): string {
  // A title such as Stripe's `customer_param` names a type in their code, not the field.
  const title = /^\w*_\w*$/.test(schema.title ?? '') ? undefined : schema.title;
  return localize(schema.label ?? title ?? key, locale);
}

/** A description as plain text. Beside labels of its own it is the model's, and only in English. */
export function fieldHelp({ description = '', label }: FieldSchema, locale: Locale): string {
  if (label && locale !== 'en') return '';
  return description
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/<\/?(p|a|code|strong|em|br)\b[^<>]*>|`|\*\*/g, '')
    .replace(/(?<!\S)([*_])(\S[^*_]*)\1(?!\w)/g, '$2')
    .trim();
}

export function optionLabel({ optionLabels = {} }: FieldSchema, option: string, locale: Locale) {
  const label = Object.hasOwn(optionLabels, option) ? optionLabels[option] : undefined;
  return label && localize(label, locale);
}

/** Required fields hold their places from the start, and the rest follow as they arrive. */
export function fieldOrder({ required = [] }: FieldSchema, arrived: Iterable<string>): string[] {
  return [...new Set([...required, ...arrived])];
}
