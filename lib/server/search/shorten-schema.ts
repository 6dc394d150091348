import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { type Detail, reduceSchema } from './reduce-schema';

const TYPES: Detail = { characters: 0, options: 0, depth: 0 };
const OPTIONS: Detail = { characters: 0, options: 10, depth: 0 };
const BRIEF: Detail = { characters: 70, options: 10, depth: 0 };
const RICHER: Detail[] = [
  { characters: 70, options: 10, depth: 1 },
  { characters: 70, options: 10, depth: 2 },
  { characters: 70, options: 30, depth: 4 },
  { characters: 160, options: Infinity, depth: Infinity },
  { characters: 400, options: Infinity, depth: Infinity },
  { characters: Infinity, options: Infinity, depth: Infinity },
];

/** A top-level field, or with no name, whatever the schema says beside its fields. */
interface SchemaPiece {
  name?: string;
  required?: boolean;
  full: FieldSchema;
  shown?: FieldSchema | 'name';
  tokens: number;
  outOfRoom?: boolean;
}

const tokensOf = (value: unknown) => estimateTokens(JSON.stringify(value));
const otherFields = (names: string[]) => `Other fields: ${names.join(', ')}`;

/**
 * A tool's parameters within `maxTokens`, for the model to read. It allows everything that the
 * full schema allows. All fields gain detail in step, required ones first, until the room is used.
 */
export function shortenSchema(schema: FieldSchema, maxTokens: number): FieldSchema {
  if (tokensOf(schema) <= maxTokens) return schema;

  const { type, properties = {}, required: needed = [], additionalProperties, ...rest } = schema;
  const frame = { type, properties: {}, required: [], description: `\n${otherFields(['…'])}` };
  let room = maxTokens - tokensOf(frame);
  if (room < 0) return tokensOf({ type }) <= maxTokens && type ? { type } : {};

  const required = [...new Set(needed)].map(
    (name): SchemaPiece => ({ name, required: true, full: properties[name] ?? {}, tokens: 0 }),
  );
  const optional = Object.entries(properties)
    .filter(([name]) => !needed.includes(name))
    .map(([name, full]): SchemaPiece => ({ name, full, tokens: 0 }));
  const root: SchemaPiece = { full: rest, tokens: 0 };

  function raise(parts: SchemaPiece[], to: Detail | 'name') {
    for (const part of parts) {
      if (part.outOfRoom) continue;
      const shown = to === 'name' ? to : reduceSchema(part.full, to);
      const tokens = cost(part, shown);
      part.outOfRoom = tokens - part.tokens > room;
      if (part.outOfRoom) continue;
      room -= tokens - part.tokens;
      Object.assign(part, { shown, tokens });
    }
  }
  raise(required, 'name');
  raise(required, TYPES);
  raise(optional, 'name');
  raise([...required, root], BRIEF);
  raise(optional, TYPES);
  raise(optional, OPTIONS);
  raise(optional, BRIEF);
  for (const detail of RICHER) raise([...required, root, ...optional], detail);

  const kept = [...required, ...optional.filter(({ shown }) => shown !== 'name')].flatMap(
    ({ name, shown }) => (shown ? [[name, shown === 'name' ? {} : shown]] : []),
  );
  const others = optional.flatMap(({ name = '', shown }) => (shown === 'name' ? [name] : []));
  if ([...required, ...optional].some(({ shown }) => !shown)) others.push('…');
  const own = typeof root.shown === 'object' ? root.shown : {};
  const description = [own.description, others.length > 0 && otherFields(others)]
    .filter(Boolean)
    .join('\n');
  const requiredNames = required.flatMap(({ name = '', shown }) => (shown ? [name] : []));
  return {
    ...(type && { type }),
    ...own,
    ...(description && { description }),
    properties: Object.fromEntries(kept),
    ...(requiredNames.length > 0 && { required: requiredNames }),
  };
}

/** What a part adds to the JSON, with its punctuation. */
function cost({ name, required }: SchemaPiece, shown: FieldSchema | 'name'): number {
  if (name === undefined) return tokensOf(shown);
  const key = JSON.stringify(name);
  if (shown === 'name' && !required) return estimateTokens(`${key.slice(1, -1)}, `);
  const value = JSON.stringify(shown === 'name' ? {} : shown);
  return estimateTokens(`${key}:${value},${required ? `${key},` : ''}`);
}
