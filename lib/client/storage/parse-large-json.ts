const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  new TextEncoder().encode('"\\[]{}');

/**
 * Parses a UTF-8 file that may be longer than the longest string (512 MB). Each list or object
 * that lies `depth` levels down is parsed by itself, and the outline holds its number instead.
 */
export async function parseLargeJson(file: Blob, depth: number): Promise<unknown> {
  // Strict, because a file in another encoding would otherwise be read with its Chinese garbled.
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const findCuts = cutFinder(depth);
  const values: unknown[] = [];
  let outline = '';
  let text = '';
  let inside = false;

  const reader = file.stream().getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    let from = 0;
    for (const cut of findCuts(read.value)) {
      text += decoder.decode(read.value.subarray(from, cut), { stream: true });
      if (inside) values.push(JSON.parse(text));
      else outline += `${text}[${values.length}]`;
      [text, from, inside] = ['', cut, !inside];
    }
    text += decoder.decode(read.value.subarray(from), { stream: true });
  }

  const fill = (value: unknown, level: number): unknown => {
    if (typeof value !== 'object' || !value) return value;
    if (level === depth) return values[(value as [number])[0]];
    if (Array.isArray(value)) return value.map((item) => fill(item, level + 1));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, fill(item, level + 1)]),
    );
  };
  return fill(JSON.parse(outline + text + decoder.decode()), 1);
}

/** For one chunk after another: the offsets at which the values `depth` levels down start and end. */
function cutFinder(depth: number) {
  let level = 0;
  let inString = false;
  let escaped = false;
  return (bytes: Uint8Array) => {
    const cuts: number[] = [];
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index];
      if (escaped) escaped = false;
      else if (byte === QUOTE) inString = !inString;
      else if (inString) escaped = byte === BACKSLASH;
      else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++level === depth) cuts.push(index);
      else if ((byte === CLOSE_LIST || byte === CLOSE_OBJECT) && level-- === depth) {
        cuts.push(index + 1);
      }
    }
    return cuts;
  };
}
