import { warmUp } from '@/lib/server/jobs/run-job';
import { specOf } from '@/lib/tools/tool';
import 'server-only';
import { hash } from 'node:crypto';
import type { LanguageModelV4StreamPart, LanguageModelV4Usage } from '@ai-sdk/provider';
import { nanoid } from 'nanoid';
import type { Fragments } from '@/lib/core/protocol/turn-event';
import { costCny } from '@/lib/server/models/catalogue';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';

/** Writes one model response to the turn as UI message chunks. */
export class StepWriter {
  #open?: { kind: 'text' | 'reasoning'; id: string };
  readonly #announced = new Set<string>();

  constructor(
    private readonly turn: Turn,
    private readonly plan: TurnPlan,
  ) {}

  write(part: LanguageModelV4StreamPart) {
    const { turn } = this;
    const wire = ('providerMetadata' in part && part.providerMetadata?.wire) || {};
    switch (part.type) {
      case 'text-delta':
        return this.#writeProse('text', part.delta);
      case 'reasoning-delta':
        return this.#writeProse('reasoning', part.delta);
      case 'tool-input-start':
        return this.#startCall(part.id, part.toolName);
      case 'tool-input-delta':
        return turn.emit({ type: part.type, toolCallId: part.id, inputTextDelta: part.delta });
      case 'tool-input-end':
        if (wire.sizes) turn.emitData('fragments', { toolCallId: part.id, ...(wire as Fragments) });
        return;
      case 'custom':
        if (part.kind === 'wire.request' && this.plan.inspect) {
          const address = {
            url: String(wire.url),
            keyVariable: String(wire.keyVariable),
            protocol: this.plan.model.endpoint.type,
          };
          turn.emitData('request', { ...address, ...splitRequest(JSON.parse(String(wire.body))) });
        }
        return;
      case 'finish': {
        this.#writeUsage(part.usage);
        const names = (wire.repairs ?? []) as string[];
        if (names.length > 0) turn.emitData('repairs', { names });
      }
    }
  }

  closeProse() {
    if (this.#open) this.turn.emit({ type: `${this.#open.kind}-end`, id: this.#open.id });
    this.#open = undefined;
  }

  #writeProse(kind: 'text' | 'reasoning', delta: string) {
    if (this.#open?.kind !== kind) {
      this.closeProse();
      this.#open = { kind, id: nanoid(6) };
      this.turn.emit({ type: `${kind}-start`, id: this.#open.id });
    }
    this.turn.emit({ type: `${kind}-delta`, id: this.#open.id, delta });
  }

  #startCall(toolCallId: string, toolName: string) {
    this.closeProse();
    const tool = this.plan.setup.tools.get(toolName);
    if (tool?.source || tool?.sealed) warmUp();
    if (tool && !this.#announced.has(toolName)) {
      this.turn.emitData('tool', specOf(tool));
    }
    this.#announced.add(toolName);
    this.turn.emit({ type: 'tool-input-start', toolCallId, toolName });
  }

  #writeUsage(usage: LanguageModelV4Usage) {
    const [inputTokens = 0, outputTokens = 0] = [usage.inputTokens.total, usage.outputTokens.total];
    if (inputTokens + outputTokens === 0) return;
    const { price } = this.plan.model;
    this.turn.emitData('usage', {
      inputTokens,
      outputTokens,
      costCny: price && costCny(price, inputTokens, outputTokens),
    });
  }
}

/**
 * Every request repeats the tools and most of the messages before it. Each is given a key made
 * from its content, so that the browser stores it once. `readRequest` puts them together again.
 */
function splitRequest(body: unknown) {
  const pieces: Record<string, unknown> = {};
  const keep = (piece: unknown) => {
    const key = hash('sha256', JSON.stringify(piece), 'base64url').slice(0, 10);
    pieces[key] = piece;
    return key;
  };
  const fields = Object.entries(body as object).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map(keep) : value,
  ]);
  return { key: keep(Object.fromEntries(fields)), pieces };
}
