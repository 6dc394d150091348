import { isObject } from '@/lib/core/json/parse-json';

const NO_DATA = /(errors?|warnings?|messages|links|columns)$/i;

function listsIn(value: unknown, path: string[] = []): { path: string; isEmpty: boolean }[] {
  if (Array.isArray(value)) return [{ path: path.join('.'), isEmpty: value.length === 0 }];
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => listsIn(child, [...path, key]));
}

/**
 * Which of a result's tables, by their paths, a step names. A list with no rows makes no table, so
 * the next one must not take its place.
 */
export function pickTable(
  output: unknown,
  paths: string[],
  from?: string,
): number | 'empty' | 'unclear' | undefined {
  const lists = listsIn(output).filter(({ path }) => path === from || !NO_DATA.test(path));
  if (from !== undefined) {
    if (paths.includes(from)) return paths.indexOf(from);
    return lists.some(
      ({ path, isEmpty }) => isEmpty && (!path || `${from}.`.startsWith(`${path}.`)),
    )
      ? 'empty'
      : undefined;
  }
  if (paths.length === 0) return lists.some(({ isEmpty }) => isEmpty) ? 'empty' : undefined;
  return lists[0]?.isEmpty && lists[0].path !== paths[0] ? 'unclear' : 0;
}
