import { isObject } from '@/lib/core/json/parse-json';
import { isSafeImage } from '@/lib/core/protocol/result-images';

/** The most that is kept of one list or object, and of one text. */
const MAX_ITEMS = 300;
const MAX_CHARACTERS = 100_000;

/** The start of a value of any size: at most `values` values, with `characters` between them. */
export function boundValue(whole: unknown, values = Infinity, characters = Infinity) {
  const left = { values, characters };
  let isCut = false;

  function take<Item>(items: Item[], keep: (item: Item) => Item): Item[] {
    const kept: Item[] = [];
    for (const item of items.slice(0, MAX_ITEMS)) if (left.values-- > 0) kept.push(keep(item));
    isCut ||= kept.length < items.length;
    return kept;
  }

  function bound(value: unknown): unknown {
    if (Array.isArray(value)) return take(value, bound);
    if (isObject(value))
      return Object.fromEntries(take(Object.entries(value), ([key, one]) => [key, bound(one)]));
    if (typeof value !== 'string') return value;
    // The short fields after a long text still get their turn.
    const room = Math.max(Math.min(left.characters, MAX_CHARACTERS), 200);
    left.characters -= Math.min(value.length, room);
    if (value.length <= room || (characters === Infinity && isSafeImage(value))) return value;
    isCut = true;
    return `${value.slice(0, room - 1).toWellFormed()}…`;
  }

  return { value: bound(whole), isCut };
}
