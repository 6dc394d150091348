import { EventSourceParserStream } from 'eventsource-parser/stream';

export const question = (text) => ({
  id: text.slice(0, 40),
  role: 'user',
  parts: [{ type: 'text', text }],
});

/** A script that talks to the app over HTTP and keeps its cookies. */
export class Visitor {
  cookies = new Map();

  constructor(url, headers = {}) {
    Object.assign(this, { url, headers });
  }

  /** The same visitor, at another instance. */
  at(url) {
    return Object.assign(new Visitor(url, this.headers), { cookies: this.cookies });
  }

  async fetch(path, { headers, ...init } = {}) {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(this.url + path, {
      ...init,
      headers: { cookie, ...this.headers, ...headers },
    });
    for (const line of response.headers.getSetCookie()) {
      this.cookies.set(...line.split(';')[0].split('='));
    }
    return response;
  }

  post(path, body, { headers, ...init } = {}) {
    return this.fetch(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
      ...init,
    });
  }

  /** Posts a question, or a whole history, as the SDK's default transport does. */
  ask(messages, fields = {}, init = {}) {
    const history = typeof messages === 'string' ? [question(messages)] : messages;
    const body = { id: 'chat', messages: history, trigger: 'submit-message', ...fields };
    return this.post('/api/chat', body, init);
  }

  async start(messages, fields) {
    return new Events(await this.ask(messages, fields));
  }

  async turn(messages, fields) {
    return (await this.start(messages, fields)).toEnd();
  }
}

/** A turn's stream, read as far as a test wants. */
export class Events {
  all = [];

  constructor(response) {
    if (!response.ok) throw new Error(`The turn was refused with HTTP ${response.status}`);
    this.reader = response.body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
  }

  async until(type) {
    for (let read = await this.reader.read(); !read.done; read = await this.reader.read()) {
      if (read.value.data === '[DONE]') continue;
      this.all.push(JSON.parse(read.value.data));
      if (this.all.at(-1).type === type) return this.all.at(-1);
    }
    if (type) throw new Error(`The stream ended without ${type}: ${JSON.stringify(this.all)}`);
  }

  async toEnd() {
    await this.until();
    return this;
  }

  disconnect() {
    return this.reader.cancel();
  }

  of(type) {
    return this.all.filter((event) => event.type === type);
  }

  get text() {
    return this.of('text-delta')
      .map(({ delta }) => delta)
      .join('');
  }

  get problems() {
    return this.of('data-problem').map(({ data }) => data.problem.code);
  }
}
