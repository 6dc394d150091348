import 'server-only';

/** Next gives routes, pages and start-up code their own copies of a module; this state is shared. */
export function processWide<T>(name: string, create: () => T): T {
  const values = globalThis as unknown as Record<symbol, T>;
  const key = Symbol.for(`infly-chat:${name}`);
  values[key] ??= create();
  return values[key];
}
