import * as base64url from 'jose/base64url';
import { replayError } from '@/lib/i18n/errors/replay';
import { RECORDING_VERSION, type Recording } from './recording';
import { MAX_EVENTS_PER_TURN, MAX_MEGABYTES, MAX_TURNS } from './unpack-recording';

/** Text that is safe in a URL and in HTML. It refuses what `unpackRecording` would. */
export async function packRecording(recording: Recording): Promise<string> {
  const json = new Blob([JSON.stringify({ version: RECORDING_VERSION, ...recording })]);
  const { turns } = recording;
  if (
    json.size > MAX_MEGABYTES * 1024 * 1024 ||
    turns.length > MAX_TURNS ||
    turns.some(({ events }) => events.length > MAX_EVENTS_PER_TURN)
  ) {
    throw replayError('too-long-to-share');
  }
  const gzipped = new Response(json.stream().pipeThrough(new CompressionStream('gzip')));
  return base64url.encode(new Uint8Array(await gzipped.arrayBuffer()));
}
