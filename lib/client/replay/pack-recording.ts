import * as base64url from 'jose/base64url';
import { replayError } from '@/lib/core/errors/replay';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { isWithinLimits, MAX_MEGABYTES, RECORDING_VERSION, type Recording } from './recording';

/** Text that is safe in a URL and in HTML. It refuses what `unpackRecording` would. */
export async function packRecording(recording: Recording): Promise<string> {
  const json = new Blob([JSON.stringify({ version: RECORDING_VERSION, ...recording })]);
  if (json.size > MAX_MEGABYTES * MEGABYTE || !isWithinLimits(recording)) {
    throw replayError('too-long-to-share');
  }
  const gzipped = new Response(json.stream().pipeThrough(new CompressionStream('gzip')));
  return base64url.encode(new Uint8Array(await gzipped.arrayBuffer()));
}
