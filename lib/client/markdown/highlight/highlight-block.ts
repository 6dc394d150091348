import type { CodeToken, HighlightReply, HighlightRequest } from './protocol';
import { startWorker } from './start-worker';

export interface HighlightedLine {
  text: string;
  tokens: CodeToken[];
}

/** Keeps each reply small enough to draw within a frame. */
const BATCH_LINES = 100;

const receivers = new Map<number, (reply: HighlightReply) => void>();
let worker: Worker | undefined;
let lastBlock = 0;

function post(request: HighlightRequest) {
  if (!worker) {
    worker = startWorker();
    worker.onmessage = ({ data }: MessageEvent<HighlightReply>) =>
      receivers.get(data.block)?.(data);
  }
  worker.postMessage(request);
}

/** Highlights one code block as it grows. Each line goes to the worker once. */
export function highlightBlock(language: string, onLines: (lines: HighlightedLine[]) => void) {
  const block = ++lastBlock;
  let wanted: string[] = [];
  let done: HighlightedLine[] = [];
  let asked: string[] | undefined;

  function ask() {
    if (asked) return;
    const from = wanted.findIndex((line, index) => done[index]?.text !== line);
    if (from < 0) return;
    done = done.slice(0, from);
    asked = wanted.slice(from, from + BATCH_LINES);
    post({ type: 'highlight', block, language, from, lines: asked });
  }

  receivers.set(block, ({ lines }) => {
    // `asked` stays set, so a block that can't be highlighted remains plain and asks no more.
    if (!lines || !asked) return;
    done = done.concat(asked.map((text, index) => ({ text, tokens: lines[index] ?? [[text]] })));
    asked = undefined;
    onLines(done);
    ask();
  });

  return {
    update(lines: string[]) {
      wanted = lines;
      ask();
    },
    dispose() {
      receivers.delete(block);
      worker?.postMessage({ type: 'forget', block } satisfies HighlightRequest);
    },
  };
}
