import { isObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { childSchema, declares } from '@/lib/core/schema/form/variants';
import { findFaults, takesLongIntegers } from '@/lib/core/schema/validate';

const LONG_INTEGER = /"-?[1-9]\d{15,19}"/;

/** A long integer has come this far as a string, and the service expects a number. */
export function writeJson(body: unknown, root: FieldSchema, $defs: Record<string, FieldSchema>) {
  /** Every schema that applies: through references, and into the choices that the value fits. */
  function applying(schema: FieldSchema, value: unknown): FieldSchema[] {
    const { $ref, allOf = [], anyOf = [], oneOf = [] } = schema;
    const chosen = [...anyOf, ...oneOf].filter(
      (choice) => findFaults({ ...choice, $defs }, value).length === 0,
    );
    const target = $defs[String($ref).replace('#/$defs/', '')] ?? [];
    const inner = [target, allOf as FieldSchema[], chosen].flat();
    return [schema, ...inner.flatMap((one) => applying(one, value))];
  }

  function write(value: unknown, given: FieldSchema[]): string {
    const json = JSON.stringify(value);
    if (!LONG_INTEGER.test(json)) return json;
    const schemas = given.flatMap((schema) => applying(schema, value));
    const child = (field: unknown, key: string | number) => {
      const declaring = schemas.filter((one) => declares(one, String(key)));
      return write(
        field,
        (declaring[0] ? declaring : schemas).map((one) => childSchema(one, key)),
      );
    };
    if (Array.isArray(value)) return `[${value.map(child)}]`;
    if (isObject(value)) {
      return `{${Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}:${child(field, key)}`)}}`;
    }
    const takesText = schemas.some(({ type }) => [type].flat().includes('string'));
    return schemas.some(takesLongIntegers) && !takesText ? String(value) : json;
  }

  return write(body, [root]);
}
