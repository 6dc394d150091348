import { readFileSync } from 'node:fs';
import { foldEvents } from '../lib/core/reply/reduce-reply';
import { callsOf, textOf } from '../lib/core/reply/reply';
import { startInfly } from './servers/infly';
import { acceptingShapes, shapeOf } from './servers/infly-shapes';
import { NO_LIMITS, startApp } from './support/start-app';
import { expect, test } from './support/test';
import { question, Visitor } from './support/visitor';

const cases = JSON.parse(readFileSync(new URL('fixtures/wire.json', import.meta.url), 'utf8'));

for (const { name, response, expect: wanted } of cases) {
  test(name, async ({ visitor, infly }) => {
    const events = await visitor.start('Go');
    // A rejection may be retried, and gets the same answer. A follow-up gets a plain one.
    const serve = async () => {
      const model = await infly.next();
      void serve();
      if (model.body.messages.at(-1).role === 'tool') model.text('Done.').finish();
      else await model.play(response);
    };
    void serve();
    const reply = foldEvents((await events.toEnd()).all);

    const calls = callsOf(reply);
    const ran = calls.filter(({ times }) => times.ran !== undefined);
    const refused = reply.status === 'failed' || calls.some(({ state }) => state === 'failed');
    expect(calls.filter(({ state }) => /writing|running/.test(state))).toEqual([]);
    if (wanted.mayRefuse && refused) return expect(ran).toEqual([]);

    expect(ran.map(({ name, input }) => ({ name, input }))).toEqual(wanted.calls);
    expect(refused).toBe(Boolean(wanted.error));
    const first = reply.parts.filter(({ step }) => step === 1);
    if ('text' in wanted) expect(textOf({ parts: first })).toBe(wanted.text);
    const reasoning = first.flatMap((part) => (part.kind === 'reasoning' ? part.text : []));
    expect(reasoning.join('').trim()).toBe(wanted.reasoning ?? '');
  });
}

for (const [shapes, sent, env] of [
  [['openai'], ['openai']],
  [['infly-without-tools'], ['openai', 'infly', 'infly-without-tools']],
  [['openai', 'infly', 'infly-without-tools'], ['openai']],
  [['infly'], ['openai', 'infly'], { INF_STREAM: 'false' }],
]) {
  test(`three turns work with a server that takes ${shapes}${env ? ', not streamed' : ''}`, async ({
    own,
  }) => {
    const infly = await own(startInfly(acceptingShapes(shapes)));
    const app = await own(
      startApp({
        ...infly.env,
        ...NO_LIMITS,
        PUBLIC_ACCESS: 'true',
        WEATHER_SOURCE: 'sample',
        ...env,
      }),
    );
    const history = [];
    for (const city of ['上海', '北京', 'London']) {
      history.push(question(city));
      const events = await new Visitor(app.url).turn(history);
      expect(events.problems).toEqual([]);
      expect(events.text).toContain(city);

      const [{ toolCallId, input }] = events.of('tool-input-available');
      expect(input.location).toBe(city);
      const call = {
        type: 'tool-get_weather',
        toolCallId,
        input,
        state: 'output-available',
        output: 'Fine',
      };
      history.push({
        role: 'assistant',
        parts: [call, { type: 'step-start' }, { type: 'text', text: events.text }],
      });
    }
    const tried = infly.exchanges.flatMap(({ body }) => shapeOf(body) ?? []);
    expect(tried.slice(0, sent.length)).toEqual(sent);
    expect(new Set(tried.slice(sent.length))).toEqual(new Set([sent.at(-1)]));
    expect(new Set(infly.exchanges.map(({ body }) => body.stream))).toEqual(new Set([!env]));
  });
}
