import type {
  JSONObject,
  LanguageModelV4StreamPart,
  LanguageModelV4ToolCall,
} from '@ai-sdk/provider';
import { mergeDeltas } from '../repair/merge-deltas';
import type { Delta } from '../repair/output';
import type { ResponseReader } from '../repair/response-reader';
import type { WireRequest } from '../repair/wire';
import type { ShownAddress } from './shown-address';

/** Writes one response as the SDK's stream parts. What they have no field for goes under `wire`. */
export class PartWriter {
  readonly #merged = mergeDeltas((deltas) => {
    for (const delta of deltas) this.#pass(delta);
  });
  #prose?: { kind: 'text' | 'reasoning'; id: string };
  #blocks = 0;

  constructor(private readonly send: (part: LanguageModelV4StreamPart) => void) {
    send({ type: 'stream-start', warnings: [] });
  }

  readonly write = this.#merged.write;

  /** There is one for each attempt. */
  request(address: ShownAddress, body: WireRequest) {
    const wire = { ...address, body: body as unknown as JSONObject };
    this.send({ type: 'custom', kind: 'wire.request', providerMetadata: { wire } });
  }

  /** Whatever arrived comes before the outcome, and the reported usage comes even after an error. */
  end(reader: ResponseReader | undefined, outcome: LanguageModelV4ToolCall[] | { error: unknown }) {
    const begun = reader?.close() ?? [];
    this.#merged.close();
    this.#endProse();
    for (const { id, fragments } of begun) {
      this.send({ type: 'tool-input-end', id, providerMetadata: { wire: { ...fragments } } });
    }
    const parts = 'error' in outcome ? [{ type: 'error' as const, ...outcome }] : outcome;
    for (const part of parts) this.send(part);

    const ended = parts.length > 0 ? 'tool-calls' : (reader?.finish ?? 'stop');
    this.send({
      type: 'finish',
      finishReason: { unified: 'error' in outcome ? 'error' : ended, raw: undefined },
      usage: {
        inputTokens: {
          total: reader?.usage?.inputTokens,
          noCache: undefined,
          cacheRead: undefined,
          cacheWrite: undefined,
        },
        outputTokens: { total: reader?.usage?.outputTokens, text: undefined, reasoning: undefined },
      },
      providerMetadata: { wire: { repairs: [...(reader?.repairs ?? [])] } },
    });
  }

  #pass(delta: Delta) {
    if (delta.type === 'tool-input-start') this.#endProse();
    if ('id' in delta) return this.send(delta);
    if (this.#prose?.kind !== delta.type) {
      this.#endProse();
      this.#prose = { kind: delta.type, id: String(this.#blocks++) };
      this.send({ type: `${delta.type}-start`, id: this.#prose.id });
    }
    this.send({ type: `${delta.type}-delta`, id: this.#prose.id, delta: delta.delta });
  }

  #endProse() {
    if (this.#prose) this.send({ type: `${this.#prose.kind}-end`, id: this.#prose.id });
    this.#prose = undefined;
  }
}
