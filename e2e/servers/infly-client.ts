import { callModel } from '@/lib/server/models/call-model';
import { INFLY_MODELS } from '@/lib/server/models/infly/infly-models';
import { languageModel } from '@/lib/server/models/providers';
import { TEST_KEY } from './infly';

const TOOLS = ['get_weather', 'get_time'].map((name) => ({
  type: 'function',
  name,
  description: name,
  inputSchema: { type: 'object' },
}));

const SETTINGS = { key: 'INF_OPENAPI_API_KEY', url: 'INF_BASE_URL', model: 'INF_MODEL' };

const withParts = ({ role, content }) => ({
  role,
  content: typeof content === 'string' ? [{ type: 'text', text: content }] : content,
});

/** A stream part as the facts that it carries. */
function factsOf(part) {
  const wire = part.providerMetadata?.wire;
  switch (part.type) {
    case 'custom':
      return wire ? { type: 'request', ...wire, body: JSON.parse(wire.body) } : [];
    case 'tool-input-start':
      return { type: 'call-start', id: part.id, name: part.toolName };
    case 'tool-input-delta':
      return { ...part, type: 'call-delta' };
    case 'tool-input-end':
      return { type: 'call-fragments', id: part.id, ...wire };
    case 'finish': {
      const [inputTokens, outputTokens] = [
        part.usage.inputTokens.total,
        part.usage.outputTokens.total,
      ];
      const usage = inputTokens === undefined ? [] : { type: 'usage', inputTokens, outputTokens };
      return [usage, { type: 'repairs', names: wire.repairs }].flat();
    }
    default:
      return { ...part, type: part.type.replace('-delta', '') };
  }
}

/** Calls an endpoint through the SDK's model interface, and sums up what came and how it ended. */
export async function ask({
  endpoint,
  onEvent,
  model = 'inf-chat-int-v1',
  messages = [{ role: 'user', content: 'Weather?' }],
  signal = new AbortController().signal,
  ...options
}) {
  const events = [];
  const supportsTools = INFLY_MODELS.find(({ id }) => id === model)?.tools ?? true;
  const ending = await callModel(
    languageModel({
      type: 'openai-compatible',
      apiKey: TEST_KEY,
      stream: true,
      settings: SETTINGS,
      model,
      supportsTools,
      ...endpoint,
    }),
    {
      prompt: [{ role: 'system', content: 'Be brief.' }, ...messages.map(withParts)],
      tools: TOOLS,
      maxOutputTokens: 4096,
      abortSignal: signal,
      ...options,
    },
    (part) => {
      for (const event of [factsOf(part)].flat()) {
        events.push(event);
        onEvent?.(event);
      }
    },
  ).catch((error) => ({ error, calls: [] }));

  const all = (type) => events.filter((event) => event.type === type);
  const joined = (type) => all(type).reduce((text, { delta }) => text + delta, '');
  return {
    ...ending,
    all,
    calls: ending.calls.map(({ providerMetadata: _, ...call }) => call),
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
