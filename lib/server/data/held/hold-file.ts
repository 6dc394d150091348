import 'server-only';
import type { FileReading } from '../files/file-reading';
import { type GivenFile, readFile } from '../files/read-file';
import { type Holding, keepHolding, toHolding } from './data-cache';

/** Reads a file and keeps it for its visitor, under the SHA-256 of its bytes. */
export async function holdFile(owner: string, file: GivenFile, signal?: AbortSignal) {
  const reading = await readFile(file, signal);
  const holding: Holding = {
    ...toHolding(reading.tables.map(withNotes), reading.documents),
    file: {
      mediaType: 'application/octet-stream',
      ...file,
      ...reading.image,
      isImage: reading.image !== undefined,
    },
  };
  return { key: keepHolding(owner, holding), holding, reading };
}

function withNotes({ leftOut, notes, ...table }: FileReading['tables'][number]) {
  const lines = leftOut.slice(0, 3).map(({ reason, text }) => `${reason}: ${text.slice(0, 60)}`);
  const omitted =
    leftOut.length > 0
      ? [`${leftOut.length} lines are not among its rows (${lines.join('; ')}).`]
      : [];
  return { ...table, notes: [...omitted, ...notes.map(({ en }) => en)] };
}
