/** `{{sums[zone=east].fee:#,##0}}`: a table, the row with these cells, a column and a format. */
export interface Reference {
  table: string;
  key: [column: string, value: string][];
  column: string;
  format?: string;
}

/** In place of a column: how many rows the table has. */
export const ROW_COUNT = '$rows';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const PAIR = String.raw`(${QUOTED}|[^=,\]"]+)=\s*(${QUOTED}|[^,\]"]*)`;
const PARTS = new RegExp(
  String.raw`^\s*([\p{L}\d_]+)(?:\[((?:${QUOTED}|[^\]"])*)\])?\.(${QUOTED}|[^:"]+?)\s*(?::(.+))?$`,
  'u',
);

export const REFERENCE = new RegExp(String.raw`\{\{((?:${QUOTED}|[^{}"\n])+)\}\}`, 'g');

function unquote(text: string): string {
  const given = text.trim();
  return given.startsWith('"')
    ? given.slice(1, -1).replace(/\\(.)/g, (_, one) => (one === 'n' ? '\n' : one))
    : given;
}

const quote = (text: string) =>
  /^[\p{L}\d_$-]+$/u.test(text)
    ? text
    : `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

/** Reads what stands between the braces. */
export function readReference(inside: string): Reference | undefined {
  const [, table, pairs, column, format] = PARTS.exec(inside) ?? [];
  if (!table || !column) return undefined;
  const key = [...(pairs ?? '').matchAll(new RegExp(PAIR, 'g'))].map(
    ([, name = '', value = '']): [string, string] => [unquote(name), unquote(value)],
  );
  return pairs !== undefined && key.length === 0
    ? undefined
    : { table, key, column: unquote(column), format };
}

export function writeReference({ table, key, column, format }: Reference): string {
  const pairs = key.map((pair) => pair.map(quote).join('=')).join(',');
  return `{{${table}${pairs && `[${pairs}]`}.${quote(column)}${format ? `:${format}` : ''}}}`;
}

export const referencesIn = (text: string) =>
  [...text.matchAll(REFERENCE)].map(([whole, inside = '']) => ({
    whole,
    reference: readReference(inside),
  }));
