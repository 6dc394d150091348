import { checkMarkdown } from '@/lib/core/figures/check-text';
import type { Said } from '@/lib/core/figures/sources';
import { sourcesOf } from '@/lib/core/figures/sources';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import { isDelta, type LoggedEvent } from '@/lib/core/protocol/event-log';
import { isSafeImage } from '@/lib/core/protocol/result-images';
import { callIdOf } from '@/lib/core/reply/reduce-call';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { callsOf, textOf } from '@/lib/core/reply/reply';
import { applyEdits, type Edit, editStream } from './edit-stream';
import { type Range, valueFinder } from './find-value';
import type { Recording } from './recording';

/** The same for every value, so that it doesn't tell a length. */
const MASK = '███';

/** Their texts are the format's own words, without which a replay would not play. */
const FORMAT_FIELDS = [
  'type',
  'toolCallId',
  'finishReason',
  'reason',
  'code',
  'contentMediaType',
  'state',
  'version',
];
const DATA_FIELDS = ['input', 'output'];
const KEYED_BY_DATA = ['properties', 'optionLabels'];

/** A JSON string, which may be unfinished, or a number. */
const JSON_TOKEN = /"((?:[^"\\]|\\[^u]|\\u[\da-f]{4})*)("|\\?u?[\da-f]{0,3}$)|-?\d[\d.e+-]*/gi;

/** Finds the figures that were found in a hidden value: 4.18M gives 4,177,292.90 away. */
function figuresFrom({ turns }: Recording, isHidden: (text: string) => boolean) {
  const said = turns.flatMap(({ question, events }): Said[] => [
    { id: '', text: question },
    { id: '', reply: foldEvents(events) },
  ]);
  const hidden = sourcesOf(said).map((source) => ({
    ...source,
    typed: new Set<number>(),
    values: source.values.filter(({ text }) => isHidden(text)),
  }));
  const texts = said.flatMap((one) => ('reply' in one ? textOf(one.reply) : []));
  const written = new Set(
    checkMarkdown(texts.join('\n\n'), hidden, true).flatMap(({ found, text }) =>
      found ? text : [],
    ),
  );
  return (text: string) =>
    written.size === 0
      ? []
      : checkMarkdown(text, hidden, true).flatMap(({ start, end, text }): Range[] =>
          written.has(text) ? [[start, end]] : [],
        );
}

/**
 * A share with `values` masked wherever they are. `missing` lists those that it didn't hold. The
 * `original` that it was made from has all that the model was given.
 */
export function redact(share: Recording, values: string[], original = share) {
  if (values.length === 0) return { recording: share, missing: [] };
  const find = valueFinder(values);
  const found = new Set<number>();
  const rounded = figuresFrom(original, (text) => find(text).flat().length > 0);

  function inText(text: string, cut = false): Edit[] {
    const places = find(text, cut);
    for (const [index, ranges] of places.entries()) if (ranges.length > 0) found.add(index);
    const edits: Edit[] = [];
    for (const [from, to] of [...places.flat(), ...rounded(text)].sort(([a], [b]) => a - b)) {
      const last = edits.at(-1);
      if (last && from <= last.to) last.to = Math.max(last.to, to);
      else edits.push({ from, to, text: MASK });
    }
    return edits;
  }

  const mask = (text: string, cut = false) => applyEdits(text, inText(text, cut));

  /** Token by token, so that the arguments are still JSON and their card is still drawn. */
  function inJson(json: string): Edit[] {
    return [...json.matchAll(JSON_TOKEN)].flatMap(({ 0: token, 1: inside, 2: ending, index }) => {
      const cut = ending !== '"' && index + token.length === json.length;
      const text = inside === undefined ? token : String(parseJson(`"${inside}"`) ?? inside);
      const masked = mask(text, cut);
      if (masked === text) return [];
      const quoted = JSON.stringify(masked);
      return { from: index, to: index + token.length, text: cut ? quoted.slice(0, -1) : quoted };
    });
  }

  function maskEntries(object: object, maskValue: (value: unknown) => unknown) {
    const entries = new Map<string, unknown>();
    for (const [key, value] of Object.entries(object)) {
      let name = mask(key);
      while (entries.has(name)) name += MASK[0];
      entries.set(name, maskValue(value));
    }
    return Object.fromEntries(entries);
  }

  function maskData(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(maskData);
    if (isObject(value)) return maskEntries(value, maskData);
    // A picture may show the value, and can't be searched.
    if (isSafeImage(value)) return MASK;
    if (typeof value !== 'string' && typeof value !== 'number') return value;
    const masked = mask(String(value));
    return masked === String(value) ? value : masked;
  }

  function maskField(value: unknown, name = ''): unknown {
    if (DATA_FIELDS.includes(name)) return maskData(value);
    if (typeof value === 'string') return FORMAT_FIELDS.includes(name) ? value : mask(value);
    if (Array.isArray(value)) return value.map((item) => maskField(item));
    if (!isObject(value)) return value;
    if (KEYED_BY_DATA.includes(name)) return maskEntries(value, (one) => maskField(one));
    return Object.fromEntries(
      Object.entries(value).map(([key, one]) => [key, maskField(one, key)]),
    );
  }

  function maskEvents(given: LoggedEvent[]): LoggedEvent[] {
    const reply = foldEvents(given);
    let events = given.map((event) => (isDelta(event) ? event : (maskField(event) as LoggedEvent)));
    for (const type of ['text-delta', 'reasoning-delta']) {
      const findEdits = (text: string) => inText(text, reply.status !== 'done');
      events = editStream(events, (event) => event.type === type, findEdits);
    }
    for (const { id, written } of callsOf(reply)) {
      const ofCall = (event: LoggedEvent) => callIdOf(event) === id;
      events = editStream(events, ofCall, inJson);
      // What is not JSON may hold a value outside any token.
      if (parseJson(written) === undefined) events = editStream(events, ofCall, inText);
    }
    return events;
  }

  const recording: Recording = {
    title: mask(share.title),
    turns: share.turns.map(({ question, events }) => ({
      question: mask(question),
      events: maskEvents(events),
    })),
  };
  return { recording, missing: values.filter((_, index) => !found.has(index)) };
}
