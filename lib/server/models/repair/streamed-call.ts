import type { Fragments } from '@/lib/core/protocol/turn-event';
import { ArgumentText } from './argument-text';
import type { Output } from './output';

/** One tool call while it arrives. It is passed on from the moment that its name is certain. */
export class StreamedCall {
  readonly arguments: ArgumentText;
  readonly fragments: Fragments = { sizes: [], gaps: [] };
  name = '';
  /** Gemini's seal on the thinking behind this call, which it wants back. */
  thoughtSignature?: string;
  announced = false;
  /** The name came again after the arguments had ended: more of them would be another call. */
  renamed = false;
  /** Earlier calls that this one may turn out to repeat. It stays unannounced until that is known. */
  twins: StreamedCall[] = [];
  private unsent = '';
  private lastFragmentAt?: number;

  constructor(
    /** The server's own where that tells it from the response's other calls. */
    readonly id: string,
    /** Its place among the response's calls. */
    private readonly index: number,
    /** Undefined when the server sent none, or did not keep to one. */
    public wireId: string | undefined,
    readonly wireIndex: number | undefined,
    private readonly output: Output,
  ) {
    this.arguments = new ArgumentText(output);
  }

  append(fragment: string): void {
    this.show(this.arguments.append(fragment));
  }

  announce(): void {
    if (this.announced) return;
    this.announced = true;
    const { index, id, name } = this;
    this.output.write({ type: 'call', index, id, name, delta: '' });
    if (this.unsent) this.output.write({ type: 'call', index, delta: this.unsent });
  }

  finish({ rest }: { rest: string }): void {
    this.announce();
    this.show(rest);
  }

  private show(delta: string): void {
    if (!delta) return;
    const now = Math.round(performance.now());
    this.fragments.sizes.push(delta.length);
    this.fragments.gaps.push(now - (this.lastFragmentAt ?? now));
    this.lastFragmentAt = now;
    if (this.announced) this.output.write({ type: 'call', index: this.index, delta });
    else this.unsent += delta;
  }
}
