import { randomUUID } from 'node:crypto';

const answers = ({ messages }) => messages.filter(({ role }) => role === 'assistant');
const callsIn = (body) => answers(body).flatMap(({ tool_calls = [] }) => tool_calls);
const lacksItems = (node) =>
  typeof node === 'object' &&
  node !== null &&
  ((node.type === 'array' && !node.items) || Object.values(node).some(lacksItems));

const thinks = (exchange, step) => exchange.delta({ reasoning_content: `Thought ${step}` });
const lostThought = (body) =>
  answers(body).some(
    (message) => message.tool_calls && !/^Thought/.test(message.reasoning_content),
  );

/**
 * Each service's own rules, from its documentation: what it refuses, with which words, and what it
 * adds to a response. `issued` holds the calls that it has made, by id.
 */
export const PROVIDERS = {
  DeepSeek: {
    model: 'deepseek-v4-flash',
    think: thinks,
    refuse: (body) =>
      (lostThought(body) || answers(body).some((message) => !('reasoning_content' in message))) &&
      'The `reasoning_content` in the thinking mode must be passed back to the API.',
  },
  Kimi: {
    model: 'kimi-k2-thinking',
    think: thinks,
    newId: (name, step) => `functions.${name}:${step}`,
    refuse: (body) =>
      (body.temperature === 0 && 'invalid temperature: only 1 is allowed for this model') ||
      (lostThought(body) && 'reasoning_content is missing in assistant tool call message'),
  },
  Gemini: {
    model: 'gemini-3-pro-preview',
    extra: () => ({ extra_content: { google: { thought_signature: randomUUID() } } }),
    refuse: (body, issued) =>
      (lacksItems(body.tools) && 'parameters.properties[tags].items: missing field.') ||
      (callsIn(body).some(
        ({ id, extra_content }) =>
          JSON.stringify(extra_content) !== JSON.stringify(issued.get(id)?.extra_content),
      ) &&
        'Function call is missing a thought_signature in functionCall parts.'),
  },
  Mistral: {
    model: 'magistral-medium-latest',
    think: (exchange, step) =>
      exchange.delta({
        content: [{ type: 'thinking', thinking: [{ type: 'text', text: `Thought ${step}` }] }],
      }),
    newId: () => randomUUID().replaceAll('-', '').slice(0, 9),
    refuse: (body) =>
      (answers(body).some((message) => 'reasoning_content' in message) &&
        'Extra inputs are not permitted') ||
      (callsIn(body).some(({ id }) => !/^[a-z\d]{9}$/i.test(id)) &&
        'Tool call id must be a-z, A-Z, 0-9, with a length of 9.'),
  },
  OpenAI: {
    model: 'gpt-5-mini',
    refuse: (body) =>
      ('max_tokens' in body &&
        "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.") ||
      ((body.temperature ?? 1) !== 1 && "Unsupported value: 'temperature' does not support 0.") ||
      (lacksItems(body.tools) && 'Invalid schema for function: array schema missing items.'),
  },
  'GPT-5.6': {
    model: 'gpt-5.6',
    refuse: (body) =>
      body.tools &&
      body.reasoning_effort !== 'none' &&
      "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
  },
  'Gemini through OpenRouter': {
    model: 'google/gemini-3-pro-preview',
    think(exchange, step) {
      for (const text of ['Thought ', `${step}`])
        exchange.delta({
          reasoning: text,
          reasoning_details: [{ type: 'reasoning.text', text, index: 0 }],
        });
      exchange.delta({
        reasoning_details: [{ type: 'reasoning.encrypted', data: 'sealed', index: 0 }],
      });
    },
    refuse: (body) =>
      answers(body).some(
        ({ tool_calls, reasoning_details: [thought, seal] = [] }) =>
          tool_calls && (!/^Thought \d+$/.test(thought?.text) || seal?.data !== 'sealed'),
      ) && 'Gemini models require OpenRouter reasoning details to be preserved in each request.',
  },
  GLM: { model: 'glm-4.6', think: thinks, sendsWhole: (body) => !body.tool_stream },
  Ollama: {
    model: 'qwen3:8b',
    sendsWhole: () => true,
    refuse: (body) =>
      JSON.stringify([body.messages, body.tools]).length / 4 + body.max_tokens > 4096 &&
      'This would have been cut.',
  },
  vLLM: { model: 'Qwen/Qwen3-32B' },
  OpenRouter: {
    model: 'anthropic/claude-sonnet-4.5',
    think: (exchange, step) =>
      exchange.frame(': OPENROUTER PROCESSING').delta({ reasoning: `Thought ${step}` }),
  },
};

export const CHAIN = [
  ['get_time', { timezone: 'Asia/Tokyo' }],
  ['calculate', { expression: '6 * 7' }],
];

/** An `answer` for `startInfly`. Each question gets two calls, one after the other, and then text. */
export function followingRules({
  think,
  newId = () => `call_${randomUUID()}`,
  extra,
  refuse,
  sendsWhole,
}) {
  const issued = new Map();
  const answer = (exchange) => {
    const { body } = exchange;
    const results = body.messages.filter(({ role }) => role === 'tool');
    const message =
      refuse?.(body, issued) ||
      (results.some(({ tool_call_id: id }) => !issued.has(id)) && 'Unknown tool_call_id.');
    if (message) {
      answer.refusals.push(message);
      return exchange.json(400, { error: { message } });
    }

    think?.(exchange, results.length);
    const asked = body.messages.findLastIndex(({ role }) => role === 'user');
    const [name, input] = CHAIN[(body.messages.length - asked - 1) / 2] ?? [];
    if (!name) return exchange.text(`Answer after ${results.length} results.`).finish();

    const text = JSON.stringify(input);
    const cut = sendsWhole?.(body) ? text.length : 5;
    const call = {
      index: 0,
      id: newId(name, results.length),
      ...extra?.(),
      function: { name, arguments: text.slice(0, cut) },
    };
    issued.set(call.id, call);
    exchange
      .delta({ tool_calls: [call] })
      .fragment(text.slice(cut))
      .finish('tool_calls');
  };
  answer.refusals = [];
  return answer;
}
