import type { WireCall, WireMessage, WireRequest } from '../repair/wire';

/** The ways to hand tool results back, in the order in which they are tried. */
export const FOLLOW_UP_SHAPES = ['openai', 'infly', 'infly-without-tools'] as const;

export type FollowUpShape = (typeof FOLLOW_UP_SHAPES)[number];

/** `flat` is for a model that knows nothing of tools. */
export function shapeRequest(request: WireRequest, shape: FollowUpShape | 'flat'): WireRequest {
  const { messages, tools, ...settings } = request;
  const shaped = (list: WireMessage[], offered?: unknown[]): WireRequest => ({
    ...settings,
    messages: tidy(list),
    ...(offered && { tools: offered }),
  });

  switch (shape) {
    case 'openai':
      return shaped(messages.map(fillContent), tools);
    case 'infly':
      return shaped(
        retellCalls(messages, () => 'tool'),
        tools,
      );
    case 'infly-without-tools': {
      // Earlier turns' results become prose, or one call would cost the chat its tools for good.
      const turnStart = messages.findLastIndex(({ role }) => role === 'user');
      const retold = retellCalls(messages, (at) => (at > turnStart ? 'tool' : 'assistant'));
      return shaped(retold, retold.some(({ role }) => role === 'tool') ? undefined : tools);
    }
    case 'flat': {
      // A request that ended on the assistant's words would ask it to go on with them.
      const lastSpoken = messages.findLastIndex(({ role }) => role !== 'tool');
      return shaped(retellCalls(messages, (at) => (at > lastSpoken ? 'user' : 'assistant')));
    }
  }
}

/** Infly forbids empty content, and a call or a result can't be left out for having none. */
function fillContent(message: WireMessage): WireMessage {
  if (!isBlank(message)) return message;
  if (message.role === 'tool') return { ...message, content: '(no output)' };
  const names = message.tool_calls?.map((call) => call.function.name);
  return names ? { ...message, content: `Calling ${names.join(', ')}.` } : message;
}

/** Drops `tool_calls` and ids, and has each result name the call that it answers instead. */
function retellCalls(
  messages: WireMessage[],
  roleOfResult: (position: number) => WireMessage['role'],
): WireMessage[] {
  const calls = new Map<string | undefined, WireCall['function']>();
  return messages.map(({ role, content, tool_calls = [], tool_call_id }, position) => {
    for (const call of tool_calls) calls.set(call.id, call.function);
    if (role !== 'tool') return { role, content };
    const call = calls.get(tool_call_id);
    const source = call ? `${call.name}(${call.arguments})` : 'a tool';
    return { role: roleOfResult(position), content: `Result of ${source}: ${content}` };
  });
}

/** Drops empty messages and joins neighbours of one role, which chat templates reject. */
function tidy(messages: WireMessage[]): WireMessage[] {
  const tidied: WireMessage[] = [];
  for (const message of messages) {
    if (isBlank(message)) continue;
    const previous = tidied.at(-1);
    if (previous?.role === message.role && message.role !== 'tool') {
      tidied[tidied.length - 1] = {
        ...message,
        content: join(previous.content, message.content),
      };
    } else {
      tidied.push(message);
    }
  }
  return tidied;
}

function isBlank({ content }: WireMessage): boolean {
  return !Array.isArray(content) && !content?.trim();
}

function join(...contents: WireMessage['content'][]): WireMessage['content'] {
  if (!contents.some(Array.isArray)) return contents.join('\n\n');
  return contents.flatMap((content) =>
    Array.isArray(content) ? content : { type: 'text', text: content },
  );
}
