import 'server-only';
import { MAX_REPLY_BYTES } from '../connector/failures';

const NEWLINE = 10;
const EDGE_BYTES = 200;

/** All that is kept of a line past the limit. */
export interface LongLine {
  start: string;
  end: string;
}

/** Reads on after a line that is too long, so that it costs no other line and little memory. */
export async function* readLines(
  stream: AsyncIterable<Uint8Array>,
): AsyncGenerator<string | LongLine> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  let start: string | undefined;

  function add(piece: Uint8Array) {
    pieces.push(piece);
    size += piece.length;
    if (size <= MAX_REPLY_BYTES) return;
    start ??= Buffer.concat(pieces, EDGE_BYTES).toString();
    pieces = [Buffer.concat(pieces.slice(-EDGE_BYTES)).subarray(-EDGE_BYTES)];
  }

  function take() {
    const text = Buffer.concat(pieces).toString();
    const line = start === undefined ? text : { start, end: text };
    [pieces, size, start] = [[], 0, undefined];
    return line;
  }

  for await (const chunk of stream) {
    let from = 0;
    for (let to = chunk.indexOf(NEWLINE); to >= 0; to = chunk.indexOf(NEWLINE, from)) {
      add(chunk.subarray(from, to));
      yield take();
      from = to + 1;
    }
    add(chunk.subarray(from));
  }
  if (size > 0) yield take();
}
