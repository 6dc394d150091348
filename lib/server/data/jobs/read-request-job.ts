import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChatRequest, FilePart, PostedPart } from '@/lib/core/protocol/chat-request';
import { chatRequest } from '@/lib/core/protocol/chat-request';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import { HELD_FILE_SCHEME, MEGABYTE } from '@/lib/core/protocol/limits';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import { checkJson, tooLargeRequest } from '@/lib/server/http/read-body';
import { asObject } from './engine';
import { decodeDataUrl, heldValue, jsonEnd } from './posted-parts';
import { writeJson } from './read-result-job';

/** Of text and small results. It is far more than any model reads. */
const MAX_HISTORY_CHARACTERS = 2 * MEGABYTE;
const MAX_PARTS = 20_000;
const SMALL_CHARACTERS = 8 * 1024;

export interface SlimRequest {
  request: ChatRequest;
  /** Each is the JSON of the `output` of a part in `request`, or of the `value` in its metadata. */
  outputs: { part: PostedPart; file: TempFile }[];
  files: StoredObject[];
  /** Where the bytes that follow the JSON begin. */
  end: number;
}

/** Checks a large request, and takes its results and files out, so that little is left for the server's thread. */
export function readRequestJob(
  { path, hasBytes }: { path: string; hasBytes: boolean },
  folder: string,
): SlimRequest {
  const body = readFileSync(path);
  const end = jsonEnd(body, hasBytes);
  const slim: SlimRequest = {
    request: checkJson(body.subarray(0, end), chatRequest),
    outputs: [],
    files: [],
    end,
  };
  const { messages } = slim.request;

  for (const part of messages.flatMap<PostedPart | FilePart>(({ parts }) => parts)) {
    if ('url' in part && part.url.length > SMALL_CHARACTERS) {
      writeFileSync(join(folder, 'file'), decodeDataUrl(part));
      const file = asObject(join(folder, 'file'));
      slim.files.push(file);
      part.url = HELD_FILE_SCHEME + file.key;
    } else if ('output' in part) {
      const value = takeValue(part);
      const file = writeJson(value ?? null, folder);
      if (file.size > SMALL_CHARACTERS) slim.outputs.push({ part, file });
      else part.output = value;
    }
  }

  // Messages that no model has room for keep only what names their tables.
  let [characters, parts] = [0, 0];
  const lengthOf = (value: unknown) => JSON.stringify(value).length;
  for (const message of messages.toReversed()) {
    characters += lengthOf(message);
    parts += message.parts.length;
    if (characters <= MAX_HISTORY_CHARACTERS && parts <= MAX_PARTS) continue;
    if (message === messages.at(-1)) throw tooLargeRequest(MAX_HISTORY_CHARACTERS);
    if (message.role === 'user')
      message.parts = message.parts.filter(({ type }) => type === 'file');
    else
      message.parts = message.parts.filter(
        ({ type, state }) => type === 'data-files' || state === 'output-available',
      );
  }
  const left = messages.reduce((sum, message) => sum + message.parts.length, 0);
  if (lengthOf(slim.request) > 4 * MAX_HISTORY_CHARACTERS || left > 2 * MAX_PARTS)
    throw tooLargeRequest(4 * MAX_HISTORY_CHARACTERS);
  return slim;
}

function takeValue(part: PostedPart): unknown {
  const value = heldValue(part);
  delete part.output;
  delete part.resultProviderMetadata?.data?.value;
  return value;
}
