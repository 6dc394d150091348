import { deltaText, isDelta, type LoggedEvent, withDeltaText } from '@/lib/core/protocol/event-log';

/** Edits are in order, and don't overlap. */
export interface Edit {
  from: number;
  to: number;
  text: string;
}

export function applyEdits(text: string, edits: Edit[]): string {
  const starts = edits.map(
    (edit, index) => text.slice(edits[index - 1]?.to, edit.from) + edit.text,
  );
  return starts.join('') + text.slice(edits.at(-1)?.to);
}

/** Edits the joined text of some deltas, and cuts it again so that it still arrives at their pace. */
export function editStream(
  events: LoggedEvent[],
  belongs: (event: LoggedEvent) => boolean,
  findEdits: (text: string) => Edit[],
): LoggedEvent[] {
  const before = events.filter(belongs).filter(isDelta).map(deltaText).join('');
  const edits = findEdits(before);
  if (edits.length === 0) return events;
  const after = applyEdits(before, edits);

  /** Pairs of a size and a gap. One that has become empty gives its gap to the next. */
  function recut(pairs: number[][], start: number): number[][] {
    let end = start;
    let waited = 0;
    return pairs.flatMap(([size = 0, gap = 0]) => {
      end += size;
      const pair = [moved(end, edits) - moved(end - size, edits), waited + gap];
      waited = pair[0] ? 0 : waited + gap;
      return pair[0] ? [pair] : [];
    });
  }

  let end = 0;
  return events.map((event) => {
    if (!belongs(event)) return event;
    if (event.type === 'data-fragments') {
      const { sizes, gaps } = event.data;
      const pairs = recut(
        sizes.map((size, index) => [size, gaps[index] ?? 0]),
        0,
      );
      const column = (index: number) => pairs.map((pair) => pair[index] ?? 0);
      return { ...event, data: { ...event.data, sizes: column(0), gaps: column(1) } };
    }
    if (!isDelta(event)) return event;
    const start = end;
    end += deltaText(event).length;
    const pairs = event.pieces?.flatMap((size, index, all) =>
      index % 2 ? [] : [[size, all[index + 1] ?? 0]],
    );
    const text = after.slice(moved(start, edits), moved(end, edits));
    return { ...withDeltaText(event, text), pieces: pairs && recut(pairs, start).flat() };
  });
}

/** Where a place in the old text is in the new one. */
function moved(offset: number, edits: Edit[]): number {
  let shift = 0;
  for (const { from, to, text } of edits) {
    if (offset <= from) break;
    if (offset < to) return from + shift + Math.ceil((text.length * (offset - from)) / (to - from));
    shift += text.length - (to - from);
  }
  return offset + shift;
}
