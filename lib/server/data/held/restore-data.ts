import 'server-only';
import { hash } from 'node:crypto';
import { capTokens } from '@/lib/core/context/estimate-tokens';
import type { Attachments } from '@/lib/core/context/history';
import { toolNameOf } from '@/lib/core/context/read-history';
import { dataError } from '@/lib/core/errors/data';
import type { FilePart, PostedMessage, PostedPart } from '@/lib/core/protocol/chat-request';
import { heldData } from '@/lib/core/protocol/held-data';
import { HELD_FILE_SCHEME } from '@/lib/core/protocol/limits';
import { splitImages } from '@/lib/core/protocol/result-images';
import { ConversationData } from './conversation-data';
import { findHolding, type Holding } from './data-cache';
import { describeDocument, describeTable } from './describe-data';
import { holdFile } from './hold-file';
import { holdResult } from './hold-result';

interface Options {
  owner: string;
  /** The most that one result or file may take of the model's context. */
  tokens: number;
  holdsData(toolName: string): boolean;
}

/**
 * Rebuilds a conversation's tables and documents from its posted history, and gives each result the
 * `summary` that the model reads. `missing` holds the keys of what was neither sent nor still here.
 */
export async function restoreData(
  messages: PostedMessage[],
  { owner, tokens, holdsData }: Options,
) {
  const data = new ConversationData(owner);
  const attachments = new Map<PostedMessage, Attachments>();
  const missing = new Set<string>();

  function restoreResult(part: PostedPart) {
    const told = part.resultProviderMetadata?.told?.text;
    if (typeof told === 'string') part.summary ??= told;
    const had = heldData.safeParse(part.resultProviderMetadata?.data).data;
    const holding = had && findHolding(owner, had.key);
    const value = had?.value ?? splitImages(part.output).rest;
    if (had && part.summary !== undefined && (holding || value === undefined)) {
      if (!holding) missing.add(had.key);
      data.add(had.key, holding, had);
    } else if (holdsData(toolNameOf(part) ?? '') && (had || part.summary === undefined)) {
      const { text } = holdResult(data, value, had ? had.tokens : tokens, had);
      part.summary ??= text;
    }
  }

  async function restoreFile({ url, filename: name = 'file', mediaType }: FilePart) {
    const bytes = url.startsWith(HELD_FILE_SCHEME) ? undefined : await decodeDataUrl(url, name);
    const key = bytes ? hash('sha256', bytes) : url.slice(HELD_FILE_SCHEME.length);
    const holding =
      findHolding(owner, key) ??
      (bytes && (await holdFile(owner, { name, mediaType, bytes })).holding);
    data.files.set(name, key);
    if (!holding) missing.add(key);
    return { name, key, holding };
  }

  for (const message of messages) {
    if (message.role === 'assistant') {
      for (const part of message.parts) if (part.state === 'output-available') restoreResult(part);
      continue;
    }
    const parts = message.parts.filter((part) => part.type === 'file');
    const found: Attachments = { description: '', images: [] };
    for (const part of parts) {
      const { name, key, holding } = await restoreFile(part);
      const share = (tokens * Math.min(2, parts.length)) / parts.length;
      found.description += `The user attached ${JSON.stringify(name)}. ${describeFile(data, key, holding, share)}\n\n`;
      if (holding?.file?.isImage) found.images.push(holding.file);
    }
    if (parts.length > 0) attachments.set(message, found);
  }
  return { data, attachments, missing: [...missing] };
}

/** Any other address would have the server fetch whatever a visitor names. */
async function decodeDataUrl(url: string, name: string): Promise<Uint8Array> {
  const [head, isBase64] = url.slice(0, 500).match(/^data:[^,]*?(;base64)?,/i) ?? [];
  if (!head) throw dataError('file-not-inline', { values: { name } });
  return isBase64 ? Buffer.from(url.slice(head.length), 'base64') : (await fetch(url)).bytes();
}

function describeFile(
  data: ConversationData,
  key: string,
  holding: Holding | undefined,
  tokens: number,
): string {
  if (!holding) return 'It is no longer available.';
  const numbers = data.add(key, holding);
  const names = numbers.tables.map((number) => `t${number}`);
  const share = tokens / (holding.tables.length + holding.documents.length);
  const documents = holding.documents.map(({ outline }, index) => {
    const name = `d${numbers.documents[index]}`;
    const { pages, paged } = data.document(name);
    const text = pages
      .slice(0, 200)
      .map((page, at) => (paged ? `[Page ${at + 1}]\n${page}` : page))
      .join('\n');
    const isWhole = pages.length <= 200 && capTokens(text, share) === text;
    return isWhole
      ? `Document ${name} says:\n<document>\n${text}\n</document>`
      : `${describeDocument(name, outline)} It begins:\n<document>\n${capTokens(text, share / 8)}\n</document>`;
  });
  return [
    ...holding.tables.map(({ outline }, index) =>
      describeTable(names, index, outline, share / 2, true),
    ),
    ...(names.length > 0 ? ['Answer with query_data, never from these few rows.'] : []),
    ...documents,
    ...holding.documents.flatMap(({ outline }) => outline.notes ?? []),
  ].join('\n');
}
