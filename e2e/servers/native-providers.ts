import { json } from 'node:stream/consumers';
import { listen } from './listen';
import { CHAIN } from './providers';

export const NATIVE_KEY = 'native-key-0123456789';
const halves = (input) => [JSON.stringify(input).slice(0, 5), JSON.stringify(input).slice(5)];
const bearer = ({ authorization }) => authorization?.replace('Bearer ', '');
const seal = (step) => `sealed-${step}`;
/** The call's own seal has to come back in the message that holds it. */
const lacksSeal = (messages) =>
  messages.some((one, step) => !JSON.stringify(one).includes(seal(step)));

const responses = {
  model: 'gpt-5-mini',
  path: /^\/v1\/responses/,
  key: bearer,
  results: ({ input }) => input.filter(({ type }) => type === 'function_call_output').length,
  questions: ({ input }) => input.filter(({ role }) => role === 'user').length,
  refuse({ input, store }) {
    const ids = (wanted) => input.flatMap(({ type, call_id }) => (type === wanted ? call_id : []));
    if (store !== false || input.some(({ type }) => type === 'item_reference'))
      return 'Item not found.';
    if (`${ids('function_call')}` !== `${ids('function_call_output')}`)
      return 'No tool output found.';
    const thoughts = input.filter(({ type }) => type === 'reasoning');
    return (
      (thoughts.length < ids('function_call').length || lacksSeal(thoughts)) &&
      'A call lacks its reasoning item.'
    );
  },
  *events(step, name, input, text) {
    const item = (stage, output_index, item) => ({
      type: `response.output_item.${stage}`,
      output_index,
      item,
    });
    yield {
      type: 'response.created',
      response: { id: `resp_${step}`, created_at: 1, model: 'gpt-5-mini' },
    };
    if (name) {
      const thought = { type: 'reasoning', id: `rs_${step}`, encrypted_content: seal(step) };
      const call = {
        type: 'function_call',
        id: `fc_${step}`,
        call_id: `call_${step}`,
        name,
        arguments: '',
      };
      yield* [item('added', 0, thought), item('done', 0, thought), item('added', 1, call)];
      for (const delta of halves(input))
        yield {
          type: 'response.function_call_arguments.delta',
          item_id: call.id,
          output_index: 1,
          delta,
        };
      yield item('done', 1, { ...call, arguments: JSON.stringify(input), status: 'completed' });
    } else {
      const message = { type: 'message', id: `msg_${step}` };
      yield item('added', 0, message);
      yield {
        type: 'response.output_text.delta',
        item_id: message.id,
        output_index: 0,
        delta: text,
      };
      yield item('done', 0, message);
    }
    yield {
      type: 'response.completed',
      response: { usage: { input_tokens: 180, output_tokens: 24 } },
    };
  },
};

const blocksOf = ({ messages }) =>
  messages.flatMap(({ role, content }) => content.map((block) => ({ ...block, role })));
const partsOf = ({ contents }) =>
  contents.flatMap(({ role, parts }) => parts.map((part) => ({ ...part, role })));

/** Each provider's own protocol, from its documentation: where it is served, what it refuses and how it streams. */
export const NATIVE_PROVIDERS = {
  openai: responses,
  azure: { ...responses, key: (headers) => headers['api-key'] },
  anthropic: {
    model: 'claude-sonnet-4-5',
    path: /^\/v1\/messages$/,
    key: (headers) => headers['anthropic-version'] && headers['x-api-key'],
    results: (body) => blocksOf(body).filter(({ type }) => type === 'tool_result').length,
    questions: (body) =>
      blocksOf(body).filter(({ type, role }) => type === 'text' && role === 'user').length,
    refuse({ messages, max_tokens }) {
      const calling = messages.filter(({ content }) =>
        content.some(({ type }) => type === 'tool_use'),
      );
      if (!max_tokens) return 'max_tokens: Field required';
      return (
        (calling.some(({ content }) => content[0].type !== 'thinking') || lacksSeal(calling)) &&
        'Expected `thinking`.'
      );
    },
    *events(step, name, input, text) {
      function* block(index, content_block, deltas) {
        yield { type: 'content_block_start', index, content_block };
        for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
        yield { type: 'content_block_stop', index };
      }
      yield { type: 'message_start', message: { id: `msg_${step}`, usage: { input_tokens: 180 } } };
      if (name) {
        yield* block(0, { type: 'thinking', thinking: '' }, [
          { type: 'thinking_delta', thinking: `Thought ${step}` },
          { type: 'signature_delta', signature: seal(step) },
        ]);
        const pieces = halves(input).map((partial_json) => ({
          type: 'input_json_delta',
          partial_json,
        }));
        yield* block(1, { type: 'tool_use', id: `toolu_${step}`, name, input: {} }, pieces);
      } else yield* block(0, { type: 'text', text: '' }, [{ type: 'text_delta', text }]);
      yield {
        type: 'message_delta',
        delta: { stop_reason: name ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: 24 },
      };
      yield { type: 'message_stop' };
    },
  },
  google: {
    model: 'gemini-3-pro-preview',
    path: /^\/v1\/models\/gemini-3-pro-preview:streamGenerateContent\?alt=sse$/,
    key: (headers) => headers['x-goog-api-key'],
    results: (body) => partsOf(body).filter((part) => part.functionResponse).length,
    questions: (body) => partsOf(body).filter(({ text, role }) => text && role === 'user').length,
    refuse: (body) =>
      lacksSeal(partsOf(body).filter((part) => part.functionCall)) &&
      'Function call is missing a thought_signature.',
    *events(step, name, args, text) {
      // Gemini's API sends a call in one piece.
      const part = name ? { functionCall: { name, args }, thoughtSignature: seal(step) } : { text };
      yield {
        candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
        usageMetadata: { promptTokenCount: 180, candidatesTokenCount: 20, thoughtsTokenCount: 4 },
      };
    },
  },
  gateway: {
    model: 'anthropic/claude-sonnet-4.5',
    path: /^\/v1\/language-model$/,
    key: bearer,
    results: ({ prompt }) => prompt.filter(({ role }) => role === 'tool').length,
    questions: ({ prompt }) => prompt.filter(({ role }) => role === 'user').length,
    refuse: ({ prompt }) =>
      lacksSeal(prompt.filter((_, at) => prompt[at + 1]?.role === 'tool')) &&
      'Expected `thinking`.',
    *events(step, toolName, input, text) {
      const id = `toolu_${step}`;
      if (toolName) {
        yield { type: 'reasoning-delta', id: 'r', delta: `Thought ${step}` };
        yield {
          type: 'reasoning-end',
          id: 'r',
          providerMetadata: { anthropic: { signature: seal(step) } },
        };
        yield { type: 'tool-input-start', id, toolName };
        for (const delta of halves(input)) yield { type: 'tool-input-delta', id, delta };
        yield { type: 'tool-call', toolCallId: id, toolName, input: JSON.stringify(input) };
      } else yield { type: 'text-delta', id: 't', delta: text };
      const usage = { inputTokens: { total: 180 }, outputTokens: { total: 24 } };
      yield { type: 'finish', finishReason: { unified: toolName ? 'tool-calls' : 'stop' }, usage };
    },
  },
};

/** Each question gets two calls, one after the other, and then text. `write` may hold back or alter a frame. */
export async function startNativeProvider(type, write = async (frame) => frame) {
  const rules = NATIVE_PROVIDERS[type];
  const [bodies, refusals] = [[], []];
  const server = await listen(async (request, response) => {
    const body = await json(request);
    bodies.push(body);
    const [status, message] = (!rules.path.test(request.url) && [404, `No route ${request.url}`]) ||
      (rules.key(request.headers) !== NATIVE_KEY && [401, 'Invalid API key']) || [
        400,
        rules.refuse(body),
      ];
    if (message) {
      refusals.push(message);
      return response.writeHead(status).end(JSON.stringify({ error: { message } }));
    }
    const step = rules.results(body);
    const [name, input] = CHAIN[step - CHAIN.length * (rules.questions(body) - 1)] ?? [];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of rules.events(step, name, input, `Answer after ${step} results.`)) {
      response.write(await write(`data: ${JSON.stringify(event)}\n\n`));
    }
    response.end();
  });
  const provider = { type, baseUrl: `${server.url}/v1`, apiKey: NATIVE_KEY };
  return { ...server, bodies, refusals, provider, model: rules.model };
}
