const DOCUMENTED_FIELDS = [
  'model',
  'messages',
  'max_tokens',
  'temperature',
  'stream',
  'stream_options',
  'tools',
];

/** What would make any Infly refuse a request, by its documentation. */
function breaksRules({ messages, ...body }) {
  return (
    Object.keys(body).some((field) => !DOCUMENTED_FIELDS.includes(field)) ||
    JSON.stringify(body.tools ?? []).includes('$schema') ||
    messages.some(({ content }) => typeof content !== 'string' || content.trim() === '') ||
    messages.some(({ role }, i) => role === 'user' && messages[i + 1]?.role === 'user')
  );
}

/** The follow-up shape of a request, or undefined if it has no `tool` message. */
export function shapeOf({ messages, tools }) {
  const results = messages.filter(({ role }) => role === 'tool');
  if (results.length === 0) return undefined;
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  if (ids.length === 0 && results.every((result) => !('tool_call_id' in result))) {
    return tools ? 'infly' : 'infly-without-tools';
  }
  return ids.join() === results.map((result) => result.tool_call_id).join() ? 'openai' : 'mixed';
}

/**
 * An `answer` for `startInfly` that takes only these follow-up shapes. It looks up the weather in
 * whatever place the user names, and answers with the result that it was given.
 */
export function acceptingShapes(shapes, refusal = [400, { message: 'Invalid messages' }]) {
  return (exchange) => {
    const { body } = exchange;
    const shape = shapeOf(body);
    if (breaksRules(body) || (shape && !shapes.includes(shape))) return exchange.json(...refusal);

    const last = body.messages.at(-1);
    const calls = last.role === 'user' && body.tools;
    const input = JSON.stringify({ location: last.content, unit: 'c' });
    const content = calls ? null : `Answer: ${last.content}`;
    if (!body.stream) {
      const call = { id: 'call_0', function: { name: 'get_weather', arguments: input } };
      return exchange.json(200, {
        choices: [{ message: { content, tool_calls: calls ? [call] : [] }, finish_reason: 'stop' }],
        usage: { prompt_tokens: 180, completion_tokens: 24 },
      });
    }
    if (calls)
      exchange.startCall('get_weather').fragment(input.slice(0, 9)).fragment(input.slice(9));
    else exchange.text(content);
    exchange.finish();
  };
}
