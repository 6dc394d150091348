import { isSpecType, type Result } from '@modelcontextprotocol/client';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';

/** In the `_meta` of what stands in a list for a tool that can't be read. */
export const MALFORMED = 'infly-chat/malformed';

/** The client refuses a whole result for one flaw, and real servers' results have them. */
export function mendResult(given: Result): Result {
  const result = withoutNulls(given);
  if (Array.isArray(result.tools)) result.tools = result.tools.map(mendTool);
  if (Array.isArray(result.content)) result.content = result.content.map(mendBlock);
  return result;
}

/** Many languages write null for a member that is absent. */
function withoutNulls(value: unknown): JsonObject {
  return Object.fromEntries(Object.entries(Object(value)).filter(([, member]) => member !== null));
}

function mendTool(given: unknown, index: number) {
  const { name, title, description, inputSchema, annotations, execution } = withoutNulls(given);
  const schema = { type: 'object', ...withoutNulls(inputSchema) };
  const tool = {
    name,
    title,
    description,
    inputSchema: schema,
    annotations: withoutNulls(annotations),
    execution: withoutNulls(execution),
  };
  if (isSpecType.Tool(tool)) return tool;
  const label = typeof name === 'string' ? name : `#${index + 1}`;
  return { name: label, inputSchema: { type: 'object' }, _meta: { [MALFORMED]: true } };
}

function mendBlock(given: unknown) {
  const { annotations: _, ...block } = withoutNulls(given);
  if (isObject(block.resource)) block.resource = withoutNulls(block.resource);
  if (isSpecType.ContentBlock(block)) return block;
  const isMedia = block.type === 'image' || block.type === 'audio';
  return {
    type: 'text',
    text: isMedia ? `[${block.type} content, not shown]` : JSON.stringify(given),
  };
}
