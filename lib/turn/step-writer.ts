import 'server-only';
import { nanoid } from 'nanoid';
import type { ModelEvent } from '@/lib/infly/model-call';
import { describeModel } from '@/lib/infly/models';
import type { TurnPlan } from './plan-turn';
import type { Turn } from './turn';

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
    if (tool && !this.#announced.has(toolName)) this.turn.emitData('tool', tool.spec);
    this.#announced.add(toolName);
    this.turn.emit({ type: 'tool-input-start', toolCallId, toolName });
  }

  #writeUsage(inputTokens: number, outputTokens: number) {
    const price = this.plan.demo ? 0 : describeModel(this.plan.model).cnyPerMillionTokens;
    const costCny = ((inputTokens + outputTokens) * price) / 1e6;
    this.turn.emitData('usage', { inputTokens, outputTokens, costCny });
  }
}
