import type { JsonNode } from '@/lib/client/reply/live-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

/** The text of a finished value that needs no element of its own. A list may hold thousands. */
export function plainText(node: JsonNode | undefined, schema: FieldSchema): string | undefined {
  return node && 'text' in node && !node.open && !schema.enum ? node.text : undefined;
}
