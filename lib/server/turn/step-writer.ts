import 'server-only';
import { nanoid } from 'nanoid';
import { costCny } from '@/lib/server/models/infly/infly-models';
import type { ModelEvent } from '@/lib/server/models/repair/wire';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';
import { splitRequest } from './split-request';

/** Writes one model response to the turn as UI message chunks. */
export class StepWriter {
  text = '';
  #open?: { kind: 'text' | 'reasoning'; id: string };
  readonly #announced = new Set<string>();

  constructor(
    private readonly turn: Turn,
    private readonly plan: TurnPlan,
  ) {}

  write(event: ModelEvent) {
    const { turn } = this;
    switch (event.type) {
      case 'text':
      case 'reasoning':
        return this.#writeProse(event.type, event.delta);
      case 'call-start':
        return this.#startCall(event.id, event.name);
      case 'call-delta':
        return turn.emit({
          type: 'tool-input-delta',
          toolCallId: event.id,
          inputTextDelta: event.delta,
        });
      case 'call-fragments':
        return turn.emitData('fragments', {
          toolCallId: event.id,
          sizes: event.sizes,
          gaps: event.gaps,
        });
      case 'usage':
        return this.#writeUsage(event.inputTokens, event.outputTokens);
      case 'request':
        return this.#writeRequest(event.url, event.body);
      case 'repairs':
        return turn.emitData('repairs', { names: event.names });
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
    if (kind === 'text') this.text += delta;
    this.turn.emit({ type: `${kind}-delta`, id: this.#open.id, delta });
  }

  #startCall(toolCallId: string, toolName: string) {
    this.closeProse();
    const tool = this.plan.tools.get(toolName);
    if (tool && !this.#announced.has(toolName)) {
      this.turn.emitData('tool', { ...tool.spec, asksFirst: tool.approval && true });
    }
    this.#announced.add(toolName);
    this.turn.emit({ type: 'tool-input-start', toolCallId, toolName });
  }

  #writeRequest(url: string, body: unknown) {
    if (this.plan.inspect) this.turn.emitData('request', { url, ...splitRequest(body) });
  }

  #writeUsage(inputTokens: number, outputTokens: number) {
    const cost = this.plan.demo ? 0 : costCny(this.plan.model, inputTokens + outputTokens);
    this.turn.emitData('usage', { inputTokens, outputTokens, costCny: cost });
  }
}
