const encode = (data) => Buffer.from(`data: ${data}\n\n`);

/** The chat's routes, with resumable turns that say a word or end only when they are told to. */
export function simulatedServer() {
  const turns = [];

  function emit(turn, event) {
    turn.events.push({ ...event, at: turn.events.length });
    turn.running = !['finish', 'abort'].includes(event.type);
    for (const reader of turn.readers) reader();
  }

  function follow(turn, after, signal) {
    let sent = after;
    const start = (stream) => {
      const reader = () => {
        for (; sent < turn.events.length; sent++) {
          stream.enqueue(encode(JSON.stringify(turn.events[sent])));
        }
        if (turn.running) return;
        stream.enqueue(encode('[DONE]'));
        stream.close();
        turn.readers.delete(reader);
      };
      turn.readers.add(reader);
      signal.addEventListener('abort', () => {
        if (turn.readers.delete(reader)) stream.error(signal.reason);
      });
      reader();
    };
    return new Response(new ReadableStream({ start }));
  }

  return {
    turns,
    running: () => turns.filter(({ running }) => running),
    say: (turn) => emit(turn, { type: 'text-delta', id: 't', delta: `${turn.events.length} ` }),
    finish: (turn) => emit(turn, { type: 'finish' }),

    async fetch(url, { method, body, signal }) {
      if (url === '/api/visitor') return new Response();
      if (method === 'POST') {
        const turn = { request: JSON.parse(body), events: [], readers: new Set() };
        const { model } = turn.request.settings;
        const data = { id: String(turns.length), model, demo: false, resumable: true };
        turns.push(turn);
        emit(turn, { type: 'data-turn', data });
        emit(turn, { type: 'start-step' });
        return follow(turn, 0, signal);
      }
      const [id, after] = url.match(/\d+/g).map(Number);
      if (method !== 'DELETE') return follow(turns[id], after, signal);
      if (turns[id].running) emit(turns[id], { type: 'abort' });
      return new Response();
    },
  };
}
