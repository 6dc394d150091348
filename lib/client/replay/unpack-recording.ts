import getStream, { MaxBufferError } from 'get-stream';
import * as base64url from 'jose/base64url';
import * as z from 'zod/mini';
import { replayError } from '@/lib/core/errors/replay';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { storedEvent } from '@/lib/core/protocol/turn-event';
import { isWithinLimits, MAX_MEGABYTES, RECORDING_VERSION, type Recording } from './recording';

const schema = z.object({
  version: z.literal(RECORDING_VERSION),
  title: z.string(),
  turns: z
    .array(
      z.object({
        question: z.string(),
        events: z.array(storedEvent),
      }),
    )
    .check(z.minLength(1)),
});

const tooLarge = () => replayError('replay-too-large', { values: { megabytes: MAX_MEGABYTES } });

/** Anyone may have written `packed`. Throws an error that names what is wrong with it. */
export async function unpackRecording(packed: string): Promise<Recording> {
  if (!packed) throw replayError('replay-missing');
  const json = await readJson(packed);
  const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0;
  if (version > RECORDING_VERSION) throw replayError('replay-too-new');
  const recording = nestsDeeper(json, 100) ? undefined : schema.safeParse(json).data;
  if (!recording) throw replayError('replay-damaged');
  if (!isWithinLimits(recording)) throw tooLarge();
  return recording;
}

async function readJson(packed: string): Promise<unknown> {
  try {
    const gzipped = new Blob([new Uint8Array(base64url.decode(packed))]).stream();
    const bytes = gzipped.pipeThrough(new DecompressionStream('gzip'));
    return JSON.parse(await getStream(bytes, { maxBuffer: MAX_MEGABYTES * MEGABYTE }));
  } catch (error) {
    throw error instanceof MaxBufferError ? tooLarge() : replayError('replay-damaged');
  }
}
