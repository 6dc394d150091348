import { createReadStream, readFileSync } from 'node:fs';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import { removeAll } from '@/lib/server/bytes/temp-folder';

/** A multiple of three, so that each piece is base64 by itself. */
const PIECE_BYTES = 3 * 2 ** 14;

export const LAST_FRAME = 'data: [DONE]\n\n';

export function toFrame(event: TurnEvent): string {
  return `data: ${JSON.stringify(event)}\n\n`;
}

/** An event whose output is too large to hold, and is read from a file as it is sent. */
export class LongFrame {
  readonly #start: string;
  readonly length: number;

  constructor(
    event: TurnEvent,
    private readonly output: TempFile,
  ) {
    this.#start = `data: ${JSON.stringify({ ...event, output: undefined }).slice(0, -1)},"output":`;
    this.length = output.size;
  }

  async *[Symbol.asyncIterator]() {
    yield this.#start;
    yield* createReadStream(this.output.path, { highWaterMark: MEGABYTE / 4 });
    yield '}\n\n';
    removeAll(this.output.path);
  }

  toString() {
    return `${this.#start}${readFileSync(this.output.path, 'utf8')}}\n\n`;
  }
}

/** Events of their own type, each with the key, the whole size and a piece. */
export async function* toByteFrames(key: string, { path, size }: TempFile) {
  for await (const piece of createReadStream(path, { highWaterMark: PIECE_BYTES })) {
    yield `event: bytes\ndata: ${key} ${size} ${piece.toString('base64')}\n\n`;
  }
}
