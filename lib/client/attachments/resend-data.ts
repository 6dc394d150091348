import { toBase64 } from '@/lib/client/storage/base64';
import { fileKey } from '@/lib/client/storage/records';
import { toolNameOf } from '@/lib/core/context/read-history';
import type { ChatRequest, FilePart, PostedPart } from '@/lib/core/protocol/chat-request';
import { findFile } from './kept-files';

interface Resend {
  conversationId: string;
  /** The keys of the files and results that the server lacks. */
  missing: string[];
  maxBytes: number;
  /** Writes the request with the results of these keys whole. */
  write(keys: string[]): ChatRequest;
}

type Part = FilePart | PostedPart;

const partsOf = ({ messages }: ChatRequest) => messages.flatMap<Part>(({ parts }) => parts);
const bytesOf = (json: unknown) => new Blob([JSON.stringify(json)]).size;
const isFile = (part: Part): part is FilePart => part.type === 'file';
const keyOf = (part: Part): string | undefined =>
  isFile(part) ? fileKey(part) : part.resultProviderMetadata?.data?.key;

/** The request again, with the newest of what is missing that fits. `unsent` names the rest. */
export async function resendData({ conversationId, missing, maxBytes, write }: Resend) {
  const parts = partsOf(write(missing));
  const newestFirst = new Set(parts.toReversed().flatMap((part) => keyOf(part) ?? []));
  const chosen = new Map<string, Blob | undefined>();
  const unsent = new Set<string>();
  let room = maxBytes - bytesOf(write([]));

  for (const key of [...newestFirst].filter((key) => missing.includes(key))) {
    const uses = parts.filter((part) => keyOf(part) === key);
    const [first] = uses as [Part];
    const blob = isFile(first) ? (await findFile(conversationId, key))?.blob : undefined;
    const bytes = isFile(first) ? inlineBytes(first, blob) : bytesOf(uses);
    if (bytes <= room) {
      room -= bytes;
      chosen.set(key, blob);
    } else {
      unsent.add((isFile(first) ? first.filename : toolNameOf(first)) ?? key);
    }
  }

  const request = write([...chosen.keys()]);
  for (const part of partsOf(request).filter(isFile)) {
    const blob = chosen.get(fileKey(part));
    // The server has it from its first use on.
    chosen.delete(fileKey(part));
    if (blob) part.url = dataUrlHead(part) + (await toBase64(blob)).join('');
  }
  return { request, unsent: [...unsent] };
}

const dataUrlHead = ({ mediaType }: FilePart) => `data:${mediaType};base64,`;

function inlineBytes(part: FilePart, blob?: Blob): number {
  return blob ? dataUrlHead(part).length + Math.ceil(blob.size / 3) * 4 : Number.POSITIVE_INFINITY;
}
