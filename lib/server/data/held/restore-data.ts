import { hash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Attachments } from '@/lib/core/context/history';
import { toolNameOf } from '@/lib/core/context/read-history';
import { asText } from '@/lib/core/json/parse-json';
import type {
  ChatRequest,
  FilePart,
  PostedMessage,
  PostedPart,
} from '@/lib/core/protocol/chat-request';
import type { HeldData, HeldFile } from '@/lib/core/protocol/held-data';
import { heldData, heldFile } from '@/lib/core/protocol/held-data';
import { HELD_FILE_SCHEME } from '@/lib/core/protocol/limits';
import { objectsOf } from '@/lib/core/protocol/objects-of';
import { discard, Unparsed } from '@/lib/server/bytes/unparsed';
import { logError } from '@/lib/server/runtime/log';
import { MAX_FILE_TABLES } from '../files/common/limits';
import { decodeDataUrl, heldValue } from '../jobs/posted-parts';
import type { ResultReading } from '../jobs/read-result-job';
import type { Reading } from '../jobs/reading';
import { keepBytes } from '../store/local-store';
import { findStored, lacking } from '../store/shared-store';
import type { ConversationData, Numbers } from './conversation-data';
import { describeFile, describeResult } from './describe-data';
import { isPlain, toHeld } from './hold-result';
import { memorize, readResult, readStoredFile, recall } from './read-data';
import { asReleased, rebind, withNewTypes } from './rebind';

const KINDS = ['tables', 'documents'] as const;
const namedFiles = z.object({ files: z.array(heldFile) });

export interface Restored {
  attachments: Map<PostedMessage, Attachments>;
  /** The keys of what was neither sent nor still here. */
  missing: string[];
  /** The files that have just been given their names. */
  named: HeldFile[];
}

/**
 * Fills `data` from a posted history, and gives each result the `summary` that the model reads. A
 * name that the history records is never given to anything else.
 */
export async function restoreData(
  { messages, named: elsewhere }: ChatRequest,
  data: ConversationData,
  holdsData: (toolName: string) => boolean,
): Promise<Restored> {
  const { visitor, tokens } = data;
  const replies = messages.flatMap((message) =>
    message.role === 'assistant' ? message.parts : [],
  );
  const results = new Map(
    replies.map((part) => [part, heldData.safeParse(part.resultProviderMetadata?.data).data]),
  );
  const ownFiles = replies.flatMap(
    (part) => (part.type === 'data-files' && namedFiles.safeParse(part.data).data?.files) || [],
  );
  const onBranch = [...ownFiles, ...[...results.values()].filter((held) => held !== undefined)];
  const taken = {
    tables: new Set(onBranch.flatMap((held) => held.tables)),
    documents: new Set(onBranch.flatMap((held) => held.documents)),
  };
  const isFree = (numbers: Numbers) =>
    KINDS.every((kind) => numbers[kind].every((number) => !taken[kind].has(number)));
  for (const kind of KINDS)
    data.last[kind] = [...taken[kind]].reduce((a, b) => Math.max(a, b), elsewhere?.[kind] ?? 0);

  const files = new Map(ownFiles.map((file) => [file.key, file]));
  const attached = new Set<string>();
  const absent = await lacking(
    visitor,
    [...onBranch, ...(elsewhere?.files ?? [])].flatMap(objectsOf).map(({ key }) => key),
  );
  const lacks = (held: HeldData) =>
    objectsOf(held).flatMap(({ key }) => (absent.has(key) ? key : []));
  const restored: Restored = { attachments: new Map(), missing: [], named: [] };
  /** The highest numbers so far. Unknown after a file that was never recorded and can't be counted. */
  let place: typeof data.last | undefined = { tables: 0, documents: 0 };

  function add(held: Numbers & Partial<HeldData>, input?: unknown) {
    data.add(held, input);
    for (const kind of KINDS) {
      for (const number of held[kind]) taken[kind].add(number);
      data.last[kind] = Math.max(data.last[kind], ...held[kind]);
      if (place) place[kind] = Math.max(place[kind], ...held[kind]);
    }
  }

  /** A file from before format 3 has no recorded names. It was numbered by its place in the history. */
  function numbersByPlace(reading: Reading): Numbers {
    const after = (kind: keyof Numbers, all: unknown[]) =>
      all.map((_, at) => (place?.[kind] ?? 0) + at + 1);
    const numbers = {
      tables: after('tables', reading.tables),
      documents: after('documents', reading.documents),
    };
    return place && isFree(numbers) ? numbers : data.newNumbers(reading);
  }

  async function restoreResult(part: PostedPart) {
    const told = part.resultProviderMetadata?.told?.text;
    if (typeof told === 'string') part.summary ??= told;
    const [had, name, value] = [results.get(part), toolNameOf(part) ?? '', heldValue(part)];
    if (had?.stored && part.summary !== undefined && lacks(had).length === 0)
      return add(had, part.input ?? {});
    if (
      !had &&
      (part.summary !== undefined ||
        (!(value instanceof Unparsed) && (!holdsData(name) || isPlain(value, tokens))))
    )
      return;

    const memo =
      had?.key ??
      (value instanceof Unparsed ? randomUUID() : hash('sha256', `${tokens} ${asText(value)}`));
    const options = { tokens: had?.tokens ?? tokens, inFull: false };
    // A result that can't be read again loses its tables, and the chat goes on.
    const read = () =>
      readResult(visitor, value, options).catch(
        (error) => void logError('result-not-restored', error),
      );
    const reading =
      recall<ResultReading>(visitor, memo) ??
      (value === undefined || had?.isCut ? undefined : await read());
    if (!reading) {
      if (had) restored.missing.push(had.key, ...lacks(had));
      return had && add(had, part.input ?? {});
    }
    memorize(visitor, memo, { ...reading, start: undefined } as ResultReading);
    const numbers = had ?? numbersByPlace(reading);
    const bound = rebind(numbers, reading, had ? had.stored : reading, part.summary);
    add(
      { origin: had?.origin ?? { name, time: Number.NaN }, whole: reading.whole, ...bound },
      part.input ?? {},
    );
    if (part.summary === undefined) part.summary = describeResult(reading, numbers, options.tokens);
    else if (!had?.stored) part.summary = withNewTypes(part.summary, bound);
  }

  async function restoreFile(
    part: FilePart,
    share: number,
    wasAnswered: boolean,
  ): Promise<HeldFile | undefined> {
    const { filename: name = 'file', mediaType, url } = part;
    const key = url.startsWith(HELD_FILE_SCHEME)
      ? url.slice(HELD_FILE_SCHEME.length)
      : (await keepBytes(visitor, [decodeDataUrl(part)])).key;
    const other = elsewhere?.files.find((file) => file.key === key && isFree(file));
    let held = files.get(key) ?? other;
    const isAbsent = (await lacking(visitor, [key])).size > 0;
    const found =
      held && lacks(held).length === 0
        ? undefined
        : await readStoredFile(visitor, key, { name, mediaType });
    const reading = found && (!held && wasAnswered ? asReleased(found) : found);
    if (isAbsent) restored.missing.push(key, ...(held && !reading ? lacks(held) : []));

    if (!held && reading) {
      const numbers = wasAnswered ? numbersByPlace(reading) : data.newNumbers(reading);
      const told = describeFile(reading, numbers, share);
      held = {
        ...toHeld(reading, numbers, name, share),
        key,
        told,
        imageType: reading.preview.image?.mediaType,
      };
    }
    attached.add(key);
    data.files.set(name, {
      key,
      mediaType: held?.imageType ?? (mediaType || 'application/octet-stream'),
    });
    if (held) {
      data.tablesOfFiles.set(key, held.tables);
      add({ ...held, ...(reading && rebind(held, reading, held.stored)) });
      if (!files.has(key)) restored.named.push(held);
      files.set(key, held);
    } else if (wasAnswered) {
      // Numbers that a missing file may have had are skipped, so that they never name other data.
      for (const kind of KINDS)
        data.last[kind] = Math.max(data.last[kind], (place ?? data.last)[kind] + MAX_FILE_TABLES);
      place = undefined;
    }
    return held;
  }

  for (const [index, message] of messages.entries()) {
    if (message.role === 'assistant') {
      for (const part of message.parts)
        if (part.state === 'output-available')
          await restoreResult(part).finally(() => discard(part.output));
      continue;
    }
    const parts = message.parts.filter((part) => part.type === 'file');
    const found: Attachments = { description: '', images: [] };
    for (const part of parts) {
      const held = await restoreFile(
        part,
        (tokens * Math.min(2, parts.length)) / parts.length,
        messages[index + 1]?.role === 'assistant',
      );
      const image = held?.imageType && (await findStored(visitor, held.key));
      const told = !held || (held.imageType && !image) ? 'It is no longer available.' : held.told;
      found.description += `The user attached ${JSON.stringify(part.filename ?? 'file')}. ${told}\n\n`;
      if (image)
        found.images.push({
          mediaType: held.imageType ?? '',
          read: () => readFileSync(image.path),
        });
    }
    if (parts.length > 0) restored.attachments.set(message, found);
  }
  // A file's question may have been dropped, while its tables are still spoken of.
  for (const file of ownFiles) if (!attached.has(file.key)) add(file);
  return restored;
}
