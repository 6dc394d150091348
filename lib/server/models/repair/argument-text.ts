import { isDeepStrictEqual } from 'node:util';
import { isObject, parseJson } from '@/lib/core/json/parse-json';
import type { Output } from './output';

/** JSON has no such character outside a string, so it marks text that must not pass for arguments. */
const UNREADABLE = '\uFFFD';

/** One call's arguments. What it passes on adds up to one JSON object only if they have one reading. */
export class ArgumentText {
  /** The fragments exactly as they came. */
  private raw = '';
  /** The finished top-level values, and the one that is being written. */
  private readonly values: string[] = [];
  private current = '';
  /** The first value, as far as it has been passed on, and what has come of it since. */
  private sent = '';
  private unsent = '';
  private first: 'awaited' | 'open' | 'ended' = 'awaited';
  private depth = 0;

  private inString = false;
  private escaped = false;
  /** How many fragments began by repeating the text before them. */
  private restated = 0;

  constructor(private readonly output: Output) {}

  get isEmpty(): boolean {
    return this.values.length === 0 && this.current === '';
  }

  get isOpen(): boolean {
    return this.current !== '';
  }

  get isComplete(): boolean {
    return this.values.length > 0 && this.current === '';
  }

  /** It is only a `{}` so far, which real arguments may follow. */
  get isPlaceholder(): boolean {
    return this.first === 'awaited' && this.values.length > 0;
  }

  /** Returns the text that can now be passed on. */
  append(fragment: string): string {
    this.raw += fragment;

    let rest = fragment;
    if (this.isOpen && rest.length >= this.current.length) {
      const restated = rest.trimStart();
      if (this.current.startsWith('{') && restated.startsWith(this.current)) {
        this.restated++;
        rest = restated.slice(this.current.length);
      }
    }

    while (rest) {
      if (!this.isOpen) rest = rest.trimStart();
      const end = this.findValueEnd(rest);
      const piece = rest.slice(0, end);
      rest = rest.slice(piece.length);
      this.current += piece;
      if (this.first !== 'ended' && piece) {
        this.unsent += piece;
        this.first = end ? 'ended' : 'open';
      }
      if (end) {
        if (!this.sent && /^\{\s*\}$/.test(this.unsent))
          [this.first, this.unsent] = ['awaited', ''];
        this.values.push(this.current);
        this.current = '';
      }
    }
    // Text is held while it has two readings, as sent text can't be taken back. `{"a":` twice may
    // be a repeat or a nested object.
    if (this.restated === 1 || !(this.sent || /^\{\s*\S/.test(this.unsent))) return '';
    const fresh = this.unsent;
    this.sent += fresh;
    this.unsent = '';
    return fresh;
  }

  /** What they say, and the text that has yet to be passed on. */
  read(): { value: unknown; rest: string } {
    const text = this.onlyReading();
    if (text?.startsWith(this.sent))
      return { value: parseJson(text), rest: text.slice(this.sent.length) };
    const written = this.raw.trim();
    const rest = written.startsWith(this.sent) ? written.slice(this.sent.length) : UNREADABLE;
    return { value: written, rest };
  }

  /** Text is never completed or corrected. */
  private onlyReading(): string | undefined {
    const plain = this.isEmpty ? null : parseJson(this.raw);
    if (isObject(plain)) return this.raw.trim();
    if (plain === null) {
      this.output.repaired('absent-arguments');
      return '{}';
    }
    if (typeof plain === 'string' && isObject(parseJson(plain))) {
      this.output.repaired('double-encoded-arguments');
      return plain;
    }

    if (this.isOpen || !this.values.every((text) => isObject(parseJson(text)))) return undefined;
    const filled = this.values.filter((text) => Object.keys(JSON.parse(text)).length > 0);
    const [text = '{}', ...repeats] = filled;
    if (!repeats.every((repeat) => isDeepStrictEqual(JSON.parse(repeat), JSON.parse(text))))
      return undefined;

    if (this.restated > 0) this.output.repaired('cumulative-arguments');
    if (filled.length < this.values.length) this.output.repaired('placeholder-arguments');
    if (repeats.length > 0) this.output.repaired('resent-arguments');
    return text;
  }

  /** Scans on from where it stopped, and returns the offset after the closing bracket, if any. */
  private findValueEnd(text: string): number | undefined {
    for (let at = 0; at < text.length; at++) {
      const char = text[at];
      if (this.escaped) this.escaped = false;
      else if (char === '"') this.inString = !this.inString;
      else if (this.inString) this.escaped = char === '\\';
      else if (char === '{' || char === '[') this.depth++;
      else if ((char === '}' || char === ']') && --this.depth === 0) return at + 1;
    }
    return undefined;
  }
}
