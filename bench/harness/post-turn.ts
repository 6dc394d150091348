import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { createParser } from 'eventsource-parser';
import type { PastMessage } from './content';
import type { Side } from './side';

export function chatBody(messages: PastMessage[]): string {
  return JSON.stringify({
    id: 'bench',
    trigger: 'submit-message',
    messages: messages.map(({ role, text }, index) => ({
      id: String(index),
      role,
      parts: [{ type: 'text', text }],
    })),
  });
}

export const question = (text: string) => chatBody([{ role: 'user', text }]);

/** Asks as our page does, and reads the answer to its last byte. */
export async function askOnce({ apiUrl }: Side, text = 'Go', keepsData = true) {
  const body = JSON.stringify({ ...JSON.parse(question(text)), keepsData });
  const response = await fetch(apiUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  await response.body?.pipeTo(new WritableStream());
}

/** Reads a turn without a browser, and hangs up once `isEnough` says so of the text so far. */
export async function postTurn(side: Side, body: string, isEnough = (_text: string) => false) {
  const start = performance.now();
  const turn = { text: '', firstTokenMs: Number.NaN, failed: false };
  const parser = createParser({
    onEvent({ data }) {
      if (data === '[DONE]') return;
      const event = JSON.parse(data);
      // The floor passes on the model's own frames; the others send UI message chunks.
      const raw = event.choices?.[0]?.delta;
      const delta =
        event.delta ??
        event.inputTextDelta ??
        raw?.content ??
        raw?.tool_calls?.[0].function.arguments;
      if (delta && !turn.text) turn.firstTokenMs = performance.now() - start;
      turn.text += delta ?? '';
      turn.failed ||= event.type === 'error';
    },
  });

  const headers = { 'content-type': 'application/json' };
  const posted = request(side.apiUrl, { method: 'POST', headers, agent: false }).end(body);
  const [response] = (await once(posted, 'response')) as [IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`${side.name}: HTTP ${response.statusCode}`);
  for await (const chunk of response.setEncoding('utf8')) {
    parser.feed(chunk);
    if (isEnough(turn.text)) break;
  }
  return turn;
}
