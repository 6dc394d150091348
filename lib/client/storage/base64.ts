/** A multiple of three, so that only the last piece is padded. */
const PIECE_BYTES = 3 * 2 ** 18;
/** Few enough to be a function's arguments. */
const RUN_BYTES = 2 ** 13;

/** In pieces to be joined, between which the page stays responsive. */
export async function toBase64(blob: Blob): Promise<string[]> {
  const pieces: string[] = [];
  for (let start = 0; start < blob.size; start += PIECE_BYTES) {
    const bytes = new Uint8Array(await blob.slice(start, start + PIECE_BYTES).arrayBuffer());
    let binary = '';
    for (let at = 0; at < bytes.length; at += RUN_BYTES) {
      binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + RUN_BYTES));
    }
    pieces.push(btoa(binary));
  }
  return pieces;
}

export function fromBase64(base64: string): Blob {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Blob([bytes]);
}
