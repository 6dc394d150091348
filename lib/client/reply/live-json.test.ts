import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finishedValue, LiveJson } from './live-json';

const escapeAll = (text) =>
  text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

const texts = fc
  .tuple(
    fc.dictionary(
      fc.string({ unit: 'grapheme' }),
      fc.jsonValue({ stringUnit: 'binary', maxDepth: 4 }),
    ),
    fc.constantFrom(0, 1),
    fc.boolean(),
  )
  .map(([value, indent, escaped]) => {
    const text = JSON.stringify(value, null, indent);
    return escaped ? escapeAll(text) : text;
  });

function* fragments(text, sizes) {
  for (let at = 0, turn = 0; at < text.length; turn++) {
    const size = sizes[turn % sizes.length];
    yield text.slice(at, at + size);
    at += size;
  }
}

const sizeLists = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });

test('however arguments are cut, they end with the values of JSON.parse', () => {
  fc.assert(
    fc.property(texts, sizeLists, (text, sizes) => {
      const json = new LiveJson();
      for (const fragment of fragments(text, sizes)) json.write(fragment);
      expect(json.broken).toBe(false);
      expect(finishedValue(json.root)).toEqual(JSON.parse(text));
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('a string only ever shows a start of itself, in whole characters', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.boolean(), sizeLists, (value, escaped, sizes) => {
      const text = JSON.stringify({ value });
      const json = new LiveJson();
      for (const fragment of fragments(escaped ? escapeAll(text) : text, sizes)) {
        const shown = json.write(fragment).root?.entries.get('value')?.text ?? '';
        expect(value.slice(0, shown.length)).toBe(shown);
        expect(shown.isWellFormed()).toBe(true);
      }
    }),
    { seed: 2, numRuns: 1000 },
  );
});

test('keys that objects inherit, repeated keys and a leading byte order mark are kept as JSON.parse keeps them', () => {
  const text = '{"__proto__": {"a": 1}, "constructor": 1, "constructor": 2, "b": "\ufeffx"}';
  const value = finishedValue(new LiveJson().write(text).root);
  expect(JSON.stringify(value)).toBe(JSON.stringify(JSON.parse(text)));
});

test('text that stops being JSON keeps what came before', () => {
  const json = new LiveJson().write('{"a": 1, "b": oops}');
  expect(json.broken).toBe(true);
  expect(finishedValue(json.root)).toEqual({ a: 1 });
});
