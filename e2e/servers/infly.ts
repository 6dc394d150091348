import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { listen } from './listen';

export const TEST_KEY = 'test-key-0123456789';

/** One request to the local Infly, and the means to answer it frame by frame. */
class Exchange {
  closed = false;

  constructor(body, headers, response) {
    Object.assign(this, { body, headers, response });
    response.on('close', () => {
      this.closed = true;
    });
  }

  frame(data) {
    if (!this.response.headersSent) {
      this.response.writeHead(200, { 'content-type': 'text/event-stream; charset=utf-8' });
    }
    this.response.write(`data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`);
    return this;
  }

  delta(delta, finishReason = null) {
    return this.frame({ choices: [{ index: 0, delta, finish_reason: finishReason }] });
  }

  text(content) {
    return this.delta({ content });
  }

  startCall(name, index = 0) {
    this.calledTools = true;
    const id = `chatcmpl-tool-${randomUUID().replaceAll('-', '')}`;
    return this.delta({ tool_calls: [{ index, id, type: 'function', function: { name } }] });
  }

  fragment(text, index = 0) {
    return this.delta({ tool_calls: [{ index, function: { arguments: text } }] });
  }

  call(name, input, index = 0) {
    return this.startCall(name, index).fragment(JSON.stringify(input), index);
  }

  finish(reason = this.calledTools ? 'tool_calls' : 'stop') {
    const usage = { prompt_tokens: 180, completion_tokens: 24, total_tokens: 204 };
    this.delta({}, reason).frame({ choices: [], usage }).frame('[DONE]').response.end();
  }

  json(status, body, headers = {}) {
    this.response.writeHead(status, { 'content-type': 'application/json', ...headers });
    this.response.end(JSON.stringify(body));
  }

  /** Writes a `response` of fixtures/wire.json. `end` is `close`, `cut` or `hold`. */
  async play({ status = 200, headers, frames, splitBytes, end = 'close' }) {
    this.response.writeHead(status, headers).flushHeaders();
    for (const frame of frames) {
      const bytes = Buffer.from(frame);
      const size = splitBytes ?? bytes.length;
      for (let at = 0; at < bytes.length; at += size) {
        await new Promise((resolve) => this.response.write(bytes.subarray(at, at + size), resolve));
        await setImmediate();
      }
    }
    // Not `destroy`, whose reset could overtake the frames.
    if (end === 'cut') this.response.socket?.end();
    if (end === 'close') this.response.end();
  }

  cut() {
    this.response.destroy();
  }
}

/**
 * A local Infly. Either pass `answer`, which is called for every request, or take requests one at
 * a time with `await infly.next()` and answer them at the test's own pace.
 */
export async function startInfly(answer, key = TEST_KEY) {
  const exchanges = [];
  const unclaimed = [];
  const waiting = [];

  const server = await listen(async (request, response) => {
    const exchange = new Exchange(await json(request), request.headers, response);
    if (request.url !== '/v1/chat/completions') return exchange.json(404, { detail: 'Not Found' });
    if (request.headers.authorization !== (key ? `Bearer ${key}` : undefined)) {
      return exchange.json(401, { error: { message: 'Invalid API key' } });
    }
    exchanges.push(exchange);
    if (answer) await answer(exchange);
    else if (waiting.length > 0) waiting.shift()(exchange);
    else unclaimed.push(exchange);
  });

  return {
    ...server,
    exchanges,
    env: { INF_BASE_URL: `${server.url}/v1`, INF_OPENAPI_API_KEY: key },
    next: async () => unclaimed.shift() ?? new Promise((resolve) => waiting.push(resolve)),
    reset() {
      // A request that is cut before its answer has begun would come again, in the next test.
      for (const one of exchanges) one.response.headersSent ? one.cut() : one.json(401, {});
      for (const list of [exchanges, unclaimed, waiting]) list.length = 0;
    },
  };
}
