import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { sourceError } from '@/lib/core/errors/source';
import { isSafeImage } from '@/lib/core/protocol/result-images';
import type { SourceReply } from '../connector/connector';
import { jsonOrText } from '../connector/json-or-text';

export function readResult({ content, structuredContent, isError }: CallToolResult): SourceReply {
  const images = content.flatMap((block) => imageOf(block) ?? []);
  const text = content
    .filter((block) => !imageOf(block))
    .map(textOf)
    .join('\n');
  const structured = JSON.stringify(structuredContent);
  if (isError) throw sourceError('tool-reported-error', { detail: text || structured });

  const value = jsonOrText(text);
  if (structuredContent === undefined) {
    return { value: !text && images.length > 0 ? undefined : value, images };
  }
  // Servers usually repeat a structured result as text, for clients that read only that.
  const saysMore =
    typeof value === 'string' && !structured.includes(JSON.stringify(text).slice(1, -1));
  return { value: saysMore ? { text, data: structuredContent } : structuredContent, images };
}

function imageOf(block: ContentBlock): string | undefined {
  const { mimeType, data, blob } = Object(block.type === 'resource' ? block.resource : block);
  const url = `data:${mimeType};base64,${data ?? blob}`;
  return (data ?? blob) && isSafeImage(url) ? url : undefined;
}

/** A link is shown and never followed. */
function textOf(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
  if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
  const { mimeType = 'binary' } = block.type === 'resource' ? block.resource : block;
  return `[${mimeType} content, not shown]`;
}
