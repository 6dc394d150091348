import { modelError } from '@/lib/core/errors/model';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import type { Output } from './output';

const THINK = '<think>';
const THINK_END = '</think>';
const CALL = '<tool_call>';
const CALL_END = '</tool_call>';
const CODE = /```[\s\S]*?(```|$)|`[^`\n]*`/g;

/**
 * A response's text, less the tags that a server without the right parser leaves in it. Tags count
 * only at the very start: anywhere else the model may be quoting them.
 */
export class TaggedText {
  private state: 'start' | 'thinking' | 'calls' | 'text' = 'start';
  private held = '';
  private shown = '';

  constructor(
    private readonly offered: string[],
    private readonly output: Output,
  ) {}

  get holdsCalls(): boolean {
    return this.state === 'calls';
  }

  append(delta: string): void {
    this.held += delta;
    if (this.state === 'start') this.readStart();
    if (this.state === 'thinking') this.readThought();
    if (this.state === 'text') this.release();
  }

  /** Shows whatever was held back in case it became a tag. */
  release(): void {
    const delta = this.held;
    this.held = '';
    if (!delta) return;
    if (this.state !== 'thinking') this.shown += delta;
    this.output.write({ type: this.state === 'thinking' ? 'reasoning' : 'text', delta });
  }

  /** The calls of a reply that is nothing but whole call blocks, in the shape of `tool_calls`. */
  takeCalls(): unknown[] {
    if (!this.holdsCalls) return [];
    const blocks = this.held.split(CALL_END).map((block) => block.trim());
    const rest = blocks.pop();
    if (rest && !rest.startsWith(CALL)) return [];

    const calls = blocks.map(
      (block) => block.startsWith(CALL) && parseJson(block.slice(CALL.length)),
    );
    if (rest || !calls.every(isCall)) throw modelError('call-unclear');
    this.held = '';
    this.output.repaired('call-tags');
    return calls.map((call) => ({ function: call }));
  }

  /** A block after prose may be a call or an example. It never runs, but the user has to know. */
  get endsInCall(): boolean {
    if (!this.shown.includes(CALL)) return false;
    const [, ...blocks] = this.shown.replace(CODE, '').split(CALL);
    const [block = '', after = ''] = blocks.at(-1)?.split(CALL_END) ?? [];
    const namesTool = this.offered.some((name) => block.includes(`"${name}"`));
    return namesTool && block.trimStart().startsWith('{') && after.trim() === '';
  }

  private readStart(): void {
    this.held = this.held.replace(/^\s*\n/, '');
    const start = this.held.trimStart();
    if (start.startsWith(THINK)) {
      this.output.repaired('think-tags');
      this.state = 'thinking';
      this.held = start.slice(THINK.length);
    } else if (start.startsWith(CALL)) {
      this.state = this.offered.length > 0 ? 'calls' : 'text';
    } else if (!THINK.startsWith(start) && !CALL.startsWith(start)) {
      this.state = 'text';
    } else if (this.held.length > 100) {
      this.held = start;
    }
  }

  private readThought(): void {
    const text = this.held;
    const end = text.indexOf(THINK_END);
    const lastTag = text.lastIndexOf('<');
    const mayEnd = lastTag >= 0 && THINK_END.startsWith(text.slice(lastTag));
    const cut = end >= 0 ? end : mayEnd ? lastTag : text.length;
    this.held = text.slice(0, cut);
    this.release();
    this.held = text.slice(end >= 0 ? end + THINK_END.length : cut);
    if (end < 0) return;
    this.state = 'start';
    this.append('');
  }
}

/** Arguments under any other key would be lost, and the tool would run without them. */
function isCall(block: unknown): boolean {
  return (
    isObject(block) &&
    typeof block.name === 'string' &&
    Object.keys(block).every((key) => key === 'name' || key === 'arguments')
  );
}
