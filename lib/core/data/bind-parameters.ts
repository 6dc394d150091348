import type { Cell } from './table';

const TOKEN =
  /'(?:[^']|'')*'|"[^"]*"|`[^`]*`|--.*|\/\*[\s\S]*?\*\/|\$\$[\s\S]*?\$\$|(?<![\p{L}\d_$])\$([\p{L}_][\p{L}\d_]*)/gu;

/** Turns each `$name` that is among `named` into a placeholder, with its value in that place of the list. */
export function bindParameters(
  statement: string,
  named: Record<string, Cell> = {},
  placeholder = (place: number) => `$${place}`,
) {
  const values: Cell[] = [];
  const sql = statement.replace(TOKEN, (token, name?: string) =>
    name && Object.hasOwn(named, name) ? placeholder(values.push(named[name] ?? null)) : token,
  );
  return { sql, values };
}
