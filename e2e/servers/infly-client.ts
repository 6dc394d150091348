import { callModel } from '@/lib/server/models/call-model';
import { TEST_KEY } from './infly';

const TOOLS = ['get_weather', 'get_time'].map((name) => ({
  name,
  description: name,
  parameters: { type: 'object' },
}));

/** Calls the model client, and sums up what it emitted and how it ended. */
export async function ask({ endpoint, onEvent, ...call }) {
  const events = [];
  const ending = await callModel(
    {
      endpoint: { apiKey: TEST_KEY, stream: true, ...endpoint },
      model: 'inf-chat-int-v1',
      instructions: 'Be brief.',
      messages: [{ role: 'user', content: 'Weather?' }],
      tools: TOOLS,
      signal: new AbortController().signal,
      ...call,
    },
    (event) => {
      events.push(event);
      onEvent?.(event);
    },
  ).catch((error) => ({ error, calls: [] }));

  const all = (type) => events.filter((event) => event.type === type);
  const joined = (type) => all(type).reduce((text, { delta }) => text + delta, '');
  return {
    ...ending,
    all,
    text: joined('text'),
    reasoning: joined('reasoning'),
    repairs: all('repairs').flatMap(({ names }) => names),
    inputs: ending.calls.filter((call) => call.input).map(({ name, input }) => ({ name, input })),
  };
}

/** Asks an endpoint whose response body arrives in exactly these chunks. */
export function askWithBody(chunks, { status = 200, end = 'close', ...call } = {}) {
  const rest = chunks.map((chunk) => Buffer.from(chunk)).values();
  const body = new ReadableStream(
    {
      pull(controller) {
        const { done, value } = rest.next();
        if (!done) controller.enqueue(value);
        else if (end === 'close') controller.close();
        else if (end === 'cut') controller.error(new TypeError('terminated'));
      },
    },
    { highWaterMark: 0 },
  );
  return ask({
    endpoint: {
      baseUrl: 'http://infly.invalid/v1',
      fetch: async () => new Response(body, { status }),
    },
    ...call,
  });
}
