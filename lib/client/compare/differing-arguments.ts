import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { type CallPart, callsOf, type Reply } from '@/lib/core/reply/reply';
import { propertySchema } from '@/lib/core/schema/read-schema';

/** The calls whose arguments are whole. One that is still being written can't differ yet. */
export function wholeCalls(reply: Reply): CallPart[] {
  return callsOf(reply).filter(({ input }) => isGroup(input));
}

/**
 * By call id, the dotted paths of the arguments that another column chose differently. A call is
 * held against each column's most similar call of the same tool, so the order of calls is no difference.
 * An empty path says that another column called other tools instead.
 */
export function differingArguments(columns: CallPart[][]): Map<string, string[]> {
  const marks = new Map<string, string[]>();
  for (const column of columns) {
    for (const call of column) {
      const paths = columns.flatMap((other) => (other === column ? [] : fromNearest(call, other)));
      if (paths.length > 0) marks.set(call.id, [...new Set(paths)]);
    }
  }
  return marks;
}

function fromNearest(call: CallPart, others: CallPart[]): string[] {
  if (others.length > 0 && !others.some(({ name }) => name === call.name)) return [''];
  const schema = call.spec?.schema ?? {};
  const own = byModel(call);
  const [nearest = []] = others
    .filter(({ name }) => name === call.name)
    .map((other) => differences(own, byModel(other), schema))
    .sort((a, b) => a.length - b.length);
  return nearest.filter((path) => isGiven(own, path)).map((path) => path.join('.'));
}

/** Before any edit at approval, which is not the model's doing. */
const byModel = ({ proposed, input }: CallPart) => proposed ?? input;

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isGiven = (input: unknown, path: string[]) =>
  path.reduce((value, key) => Object(value)[key], input) !== undefined;

function differences(one: unknown, other: unknown, schema: FieldSchema): string[][] {
  // Leaving an argument out chooses its default.
  const [a, b] = [one, other].map((value) => value ?? schema.default ?? null);
  if (isGroup(a) && isGroup(b)) {
    return Object.keys({ ...a, ...b }).flatMap((key) =>
      differences(a[key], b[key], propertySchema(schema, key)).map((path) => [key, ...path]),
    );
  }
  const isSame =
    Array.isArray(a) && Array.isArray(b)
      ? a.length === b.length && a.every((item, at) => differences(item, b[at], {}).length === 0)
      : a === b;
  return isSame ? [] : [[]];
}
