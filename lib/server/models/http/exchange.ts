import type { JSONObject, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { modelError } from '@/lib/core/errors/model';
import { isObject } from '@/lib/core/json/parse-json';
import type { Repair } from '@/lib/core/protocol/repairs';
import type { Fragments } from '@/lib/core/protocol/turn-event';
import type { Endpoint } from './endpoint';
import { postRequest } from './post-request';
import { shownAddress } from './shown-address';

export const TIMEOUTS_MS = {
  /** From the request to its first output, headers included. */
  firstOutput: 120_000,
  /** The same when nothing is streamed, and the whole answer has to be written first. */
  wholeResponse: 180_000,
  /** Some servers are silent while the model writes a call, and then send it whole. */
  betweenOutputs: 120_000,
  /** For the usage and [DONE] that follow a finish reason. */
  afterFinish: 2000,
};
/** A model on the owner's own processor can take minutes over a prompt. */
const LOCAL_TIMEOUT_MS = 270_000;

const bySignal = new WeakMap<AbortSignal, Exchange>();

/** One request to a model and its response: the connection, its time limits and the inspector's facts. */
export class Exchange {
  readonly #connection = new AbortController();
  readonly signal = this.#connection.signal;
  /** Our own reason for its end, which the SDK would wrap in an error of its own. */
  failure?: unknown;
  readonly repairs = new Set<Repair>();
  /** What the SDK's parts have no field for, by the id of the call. */
  readonly calls = new Map<string, { fragments: Fragments; thoughtSignature?: string }>();
  reasoningDetails: JSONObject[] = [];
  #timer?: NodeJS.Timeout;
  #waitMs = 0;

  /** A provider is made once, so its `fetch` finds each exchange by the signal that it is given. */
  static of(init?: RequestInit): Exchange {
    const exchange = init?.signal && bySignal.get(init.signal);
    if (!exchange) throw new Error('A model was called past its middleware');
    return exchange;
  }

  constructor(
    readonly endpoint: Endpoint,
    /** The names of the tools that the request offers. */
    readonly offered: string[],
    private readonly send: (part: LanguageModelV4StreamPart) => void,
  ) {
    bySignal.set(this.signal, this);
    this.wait(endpoint.stream ? 'firstOutput' : 'wholeResponse');
  }

  /** Sends what the SDK wrote, with the model's `body` and the query of its `baseUrl`. */
  async post(address: string | URL | Request, init: RequestInit = {}) {
    const { endpoint, signal } = this;
    const url = new URL(String(address));
    url.search = [url.search.slice(1), new URL(endpoint.baseUrl).search.slice(1)]
      .filter(Boolean)
      .join('&');
    const written = String(init.body);
    const body = endpoint.body
      ? JSON.stringify(merge(JSON.parse(written), endpoint.body))
      : written;
    const headers = Object.fromEntries(new Headers(init.headers));

    const wire: JSONObject = { ...shownAddress(endpoint, url.href), body };
    this.send({ type: 'custom', kind: 'wire.request', providerMetadata: { wire } });
    return postRequest(endpoint, url.href, { method: 'POST', headers, body, signal }).catch(
      (error) => {
        this.failure = error;
        throw error;
      },
    );
  }

  /** Hangs up unless this is called again within that time. */
  wait(phase: keyof typeof TIMEOUTS_MS) {
    const ms =
      this.endpoint.local && phase !== 'afterFinish' ? LOCAL_TIMEOUT_MS : TIMEOUTS_MS[phase];
    if (ms === this.#waitMs) return void this.#timer?.refresh();
    clearTimeout(this.#timer);
    this.#waitMs = ms;
    const stalled = () => modelError('model-stalled', { values: { seconds: ms / 1000 } });
    this.#timer = setTimeout(() => this.hangUp(stalled()), ms);
  }

  stopWaiting() {
    clearTimeout(this.#timer);
  }

  hangUp(reason?: unknown) {
    this.stopWaiting();
    this.#connection.abort(reason);
  }
}

function merge(into: unknown, added: unknown): unknown {
  if (!isObject(into) || !isObject(added)) return added;
  const merged = Object.entries(added).map(([key, value]) => [key, merge(into[key], value)]);
  return { ...into, ...Object.fromEntries(merged) };
}
