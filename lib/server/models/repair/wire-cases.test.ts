import fc from 'fast-check';
import { expect, test } from 'vitest';
import cases from '@/e2e/fixtures/wire.json';
import { askWithBody } from '@/e2e/servers/infly-client';

const play = ({ status, end }, chunks) => askWithBody(chunks, { status, end });
const summary = ({ inputs, text, reasoning, error, finish }) => ({
  inputs,
  text,
  reasoning,
  finish,
  error: error?.code,
});

function cutAt(bytes, points) {
  const edges = [0, ...points.map((point) => point % (bytes.length + 1)).sort((a, b) => a - b)];
  return edges.map((start, i) => bytes.subarray(start, edges[i + 1]));
}

test.each(cases)('$name', async ({ name, response, expect: wanted }) => {
  const result = await play(response, response.frames);
  const refused = Boolean(result.error) || result.calls.some((call) => 'malformed' in call);
  if (result.error) expect(result.error.problem).toBeDefined();

  if (name === 'required-args-never-sent') {
    // It is the tool's schema that refuses this one.
    expect(result.inputs).toEqual([{ name: 'get_weather', input: {} }]);
  } else if (wanted.mayRefuse && refused) {
    expect(result.inputs).toEqual([]);
  } else {
    expect(result.inputs).toEqual(wanted.calls);
    expect(refused).toBe(Boolean(wanted.error));
    if ('text' in wanted) expect(result.text.trim()).toBe(wanted.text);
    expect(result.reasoning.trim()).toBe(wanted.reasoning ?? '');
  }

  for (const { id, sizes, gaps } of result.all('call-fragments')) {
    const deltas = result.all('call-delta').filter((event) => event.id === id);
    const total = sizes.reduce((sum, size) => sum + size, 0);
    expect(total).toBe(deltas.map(({ delta }) => delta).join('').length);
    expect(gaps).toHaveLength(sizes.length);
  }
});

test('however the bytes of a response are cut, its outcome is the same', async () => {
  const points = fc.array(fc.nat(5000), { minLength: 1, maxLength: 200, size: 'max' });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...cases), points, async ({ response }, cuts) => {
      const chunks = cutAt(Buffer.from(response.frames.join('')), cuts);
      expect(summary(await play(response, chunks))).toEqual(
        summary(await play(response, response.frames)),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a response that is cut before its end yields an error and no call', async () => {
  const withCalls = cases.filter((wire) => wire.expect.calls.length > 0);
  const ends = fc.constantFrom('close', 'cut');
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...withCalls), fc.nat(), ends, async (wire, point, end) => {
      const { frames } = wire.response;
      const last = frames.findIndex((frame) => /"finish_reason": ?"|\[DONE\]/.test(frame));
      const whole = Buffer.from(
        frames
          .slice(0, last + 1)
          .join('')
          .trimEnd(),
      );
      const result = await askWithBody([whole.subarray(0, point % whole.length)], { end });
      expect(result.calls).toEqual([]);
      expect(result.error.code).toMatch(/^response-/);
    }),
    { seed: 2, numRuns: 400 },
  );
});
