import type { LanguageModelV4Message, LanguageModelV4Middleware } from '@ai-sdk/provider';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';

const PLAIN = /^[\w.-]{1,64}$/;

/** A plain name for each of these that isn't one. */
function plainNames(names: string[]): Map<string, string> {
  const taken = new Set(names);
  const renamed = new Map<string, string>();
  for (const name of names.filter((one) => !PLAIN.test(one))) {
    const base =
      name
        .replace(/[^\w.-]+/g, '_')
        .replace(/^_|_$/g, '')
        .slice(0, 60) || 'field';
    let plain = base;
    for (let count = 2; taken.has(plain); count++) plain = `${base}_${count}`;
    taken.add(plain);
    renamed.set(name, plain);
  }
  return renamed;
}

const withKeys = (object: unknown, names?: Map<string, string>) =>
  names && isObject(object)
    ? Object.fromEntries(
        Object.entries(object).map(([key, value]) => [names.get(key) ?? key, value]),
      )
    : object;

/** Anthropic refuses a parameter named `filter[status]`, `$top` or 城市. Only the model sees their stand-ins. */
export const plainNamesMiddleware: LanguageModelV4Middleware = {
  specificationVersion: 'v4',
  async wrapStream({ model, params, doStream }) {
    const byTool = new Map<string, Map<string, string>>();
    const tools = params.tools?.map((tool) => {
      if (tool.type !== 'function') return tool;
      const { properties = {}, required } = tool.inputSchema;
      const names = plainNames(Object.keys(properties));
      if (names.size === 0) return tool;
      byTool.set(tool.name, names);
      const titled = Object.entries(properties).map(([name, schema]) => [
        names.get(name) ?? name,
        names.has(name) ? { ...Object(schema), title: name } : schema,
      ]);
      const inputSchema = {
        ...tool.inputSchema,
        properties: Object.fromEntries(titled),
        required: required?.map((name) => names.get(name) ?? name),
      };
      return { ...tool, inputSchema };
    });
    if (byTool.size === 0) return doStream();

    const prompt = params.prompt.map((message): LanguageModelV4Message => {
      if (message.role !== 'assistant') return message;
      const content = message.content.map((part) =>
        part.type === 'tool-call'
          ? { ...part, input: withKeys(part.input, byTool.get(part.toolName)) }
          : part,
      );
      return { ...message, content };
    });
    const { stream, ...rest } = await model.doStream({ ...params, tools, prompt });
    const restore = new TransformStream({
      transform(part, controller) {
        const names = part.type === 'tool-call' && byTool.get(part.toolName);
        const input = names && parseJson(quoteInexact(part.input, true));
        if (!names || !isObject(input)) return controller.enqueue(part);
        const own = new Map([...names].map(([name, plain]) => [plain, name]));
        controller.enqueue({ ...part, input: JSON.stringify(withKeys(input, own)) });
      },
    });
    return { ...rest, stream: stream.pipeThrough(restore) };
  },
};
