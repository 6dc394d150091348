import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { Tool } from '@/lib/tools/tool';
import type { Field } from './text-index';

const MAX_FIELD_CHARACTERS = 3000;
const MAX_TITLE_CHARACTERS = 200;
const MAX_PARAMETER_CHARACTERS = 300;
const MAX_OPTIONS = 50;
const MAX_DEPTH = 2;
const MARKUP = /<\/?\w[^<>]*>|https?:\/\/[!-~]+/g;

export interface ToolText {
  /** The name and the title: the short statements of what the tool is for. */
  headings: string[];
  fields: Field[];
}

/** The words that a tool is found by. */
export function toolText({ spec, description, parameters, source }: Tool): ToolText {
  const prose = description.replace(MARKUP, ' ').trim();
  const given = typeof spec.title === 'string' ? spec.title : Object.values(spec.title).join(' ');
  const [firstSentence = ''] = prose.split(/\n|[.!?]\s|。/, 1);
  const title = (given === spec.name ? firstSentence : given).slice(0, MAX_TITLE_CHARACTERS);
  const { words, notes } = parameterText(parameters);
  const field = (weight: number, texts: unknown[]) => ({
    weight,
    text: texts.join(' ').slice(0, MAX_FIELD_CHARACTERS),
  });
  return {
    headings: [spec.name, title],
    fields: [
      field(3, [spec.name]),
      field(2, [title]),
      field(1, [source?.route, ...(source?.tags ?? []), prose]),
      field(1, words),
      field(0.5, notes),
    ],
  };
}

/** The names of the parameters and the options of their enums, and apart, their descriptions. */
function parameterText(parameters: FieldSchema) {
  const words: unknown[] = [];
  const notes: string[] = [];
  // The queue grows while it is read, so shallow fields come first and survive a cut.
  const queue = [{ schema: parameters, depth: 0 }];
  for (const { schema, depth } of queue) {
    const options = schema.enum?.slice(0, MAX_OPTIONS) ?? [];
    words.push(...options.filter((option) => typeof option === 'string'));
    if (schema.description) notes.push(schema.description.slice(0, MAX_PARAMETER_CHARACTERS));
    for (const inner of [schema.items ?? [], schema.anyOf ?? schema.oneOf ?? []].flat()) {
      queue.push({ schema: inner, depth });
    }
    if (depth === MAX_DEPTH) continue;
    for (const [name, inner] of Object.entries(schema.properties ?? {})) {
      words.push(name);
      queue.push({ schema: inner, depth: depth + 1 });
    }
  }
  return { words, notes: notes.map((note) => note.replace(MARKUP, ' ')) };
}
