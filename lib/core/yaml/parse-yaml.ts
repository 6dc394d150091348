import {
  CORE_SCHEMA,
  EVENT_ID,
  type Event,
  getScalarValue,
  loadAll,
  mergeTag,
  parseEvents,
} from 'js-yaml';

const MAX_VALUES = 1_000_000;

/** Throws a `YAMLException`, which has a line, or a plain error. */
export function parseYaml(text: string): unknown {
  const [content, ...others] = loadAll(text, { schema: CORE_SCHEMA.withTags(mergeTag) });
  if (others.length > 0) throw new Error('it holds several documents');
  // Aliases can hold themselves, or multiply a few lines into gigabytes.
  let values = 0;
  JSON.stringify(content, (_, value) => {
    if (++values > MAX_VALUES) throw new Error('its aliases repeat too much');
    return value;
  });
  return content;
}

/** Gives the line of the value at a path, or of the nearest one around it that is written out. */
export function lineFinder(text: string): (path: PropertyKey[]) => number {
  const events = parseEvents(text, {}).slice(1).values();
  const offsets = new Map<string, number>();
  const next = (): Event | undefined => {
    const { value } = events.next();
    return value?.type === EVENT_ID.POP ? undefined : value;
  };

  function walk(event: Event | undefined, path: unknown[]) {
    if (!event) return;
    const offset = offsetOf(event);
    if (offset >= 0) offsets.set(path.join('\n'), offset);
    if (!('start' in event)) return;
    for (let index = 0, item = next(); item; index++, item = next()) {
      const name = item.type === EVENT_ID.SCALAR && getScalarValue(text, item);
      const inner = [...path, event.type === EVENT_ID.MAPPING ? name : index];
      walk(item, inner);
      if (event.type === EVENT_ID.MAPPING) walk(next(), inner);
    }
  }
  walk(next(), []);

  return (path) => {
    const offset = [...path.keys(), path.length]
      .map((depth) => offsets.get(path.slice(0, depth).join('\n')))
      .findLast((found) => found !== undefined);
    return text.slice(0, offset ?? 0).split('\n').length;
  };
}

function offsetOf(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return 'start' in event ? event.start : -1;
}
