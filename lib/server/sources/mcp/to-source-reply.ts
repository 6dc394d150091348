import { parsed } from '@/lib/server/bytes/unparsed';
import 'server-only';
import { isDeepStrictEqual } from 'node:util';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { sourceError } from '@/lib/core/errors/source';
import { parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import { isSafeImage } from '@/lib/core/protocol/result-images';
import { decodeText } from '@/lib/server/bytes/decode-text';
import { fitToShow, jsonOrText } from '@/lib/server/bytes/unparsed';
import type { SourceReply } from '../connector/connector';

export function toSourceReply({
  content,
  structuredContent,
  isError,
}: CallToolResult): SourceReply {
  const images = content.flatMap((block) => imageOf(block) ?? []);
  const texts = content.filter((block) => !imageOf(block)).map(textOf);
  const text = texts.join('\n');
  if (isError) {
    throw sourceError('tool-reported-error', { detail: text || JSON.stringify(structuredContent) });
  }
  if (structuredContent === undefined || onlyWraps(structuredContent, text)) {
    return { value: !text && images.length > 0 ? undefined : jsonOrText(text), images };
  }

  const json = JSON.stringify(structuredContent);
  const lean = content.reduce(withoutBytes, json);
  const data = fitToShow(lean === json ? structuredContent : JSON.parse(lean), lean);
  const saysMore = !repeats(texts, structuredContent, json);
  return { value: saysMore ? { text: parsed(jsonOrText(text)), data } : data, images };
}

/** Frameworks wrap a tool's text in an object, which would hide the JSON or CSV that it holds. */
function onlyWraps(structured: unknown, text: string): boolean {
  return ['result', 'content'].some((key) => isDeepStrictEqual(structured, { [key]: text }));
}

/** Servers usually repeat a structured result as text, whole or item by item. */
function repeats(texts: string[], structured: unknown, json: string): boolean {
  let at = 0;
  return texts.every((text) => {
    if (text === json) return true;
    const parsed = parseJson(quoteInexact(text));
    if (isDeepStrictEqual(parsed, structured)) return true;
    const found = [parsed, text]
      .map((form) => (form === undefined ? -1 : json.indexOf(JSON.stringify(form), at)))
      .find((index) => index >= 0);
    at = found ?? at;
    return found !== undefined || !text;
  });
}

const mediaOf = (block: ContentBlock): { mimeType?: string; base64?: string } => {
  const { mimeType, data, blob } = Object(block.type === 'resource' ? block.resource : block);
  return { mimeType, base64: data ?? blob };
};

/** A structured result may repeat a picture or a file, which the model can't read as base64. */
function withoutBytes(json: string, block: ContentBlock): string {
  const { base64 } = mediaOf(block);
  return base64 ? json.replaceAll(JSON.stringify(base64), '"[attached]"') : json;
}

function imageOf(block: ContentBlock): string | undefined {
  const { mimeType, base64 } = mediaOf(block);
  const url = base64 && `data:${mimeType};base64,${base64}`;
  return isSafeImage(url) ? url : undefined;
}

/** A link is shown and never followed. */
function textOf(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
  if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
  const { mimeType, base64 = '' } = mediaOf(block);
  const text = block.type === 'resource' && decodeText(Buffer.from(base64, 'base64'), mimeType);
  return text || `[${mimeType ?? 'binary'} content, not shown]`;
}
