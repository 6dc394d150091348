import { isDeepStrictEqual } from 'node:util';
import { isObject, type JsonObject, parseJson } from '@/lib/core/json/parse-json';
import type { Output } from './output';

const MAX_DEPTH = 64;
const LOST_CHARACTER = '\uFFFD';

/** One call's arguments: what to show while they arrive, and what they say once they have. */
export class ArgumentText {
  /** The fragments exactly as they came. */
  private raw = '';
  /** The finished top-level values, and the one that is being written. */
  private readonly values: string[] = [];
  private current = '';
  private shown: 'nothing' | 'part' | 'all' = 'nothing';
  private depth = 0;
  private deepest = 0;
  private inString = false;
  private escaped = false;
  private cumulative = false;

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

  /** Returns the part of `fragment` that is new, and belongs to the value on show. */
  append(fragment: string): string {
    this.raw += fragment;
    if (this.isEmpty && fragment.trim() === '{}') {
      this.values.push('{}');
      return '';
    }

    let rest = fragment;
    if (this.isOpen && rest.length >= this.current.length) {
      const restated = rest.trimStart();
      if (this.current.startsWith('{') && restated.startsWith(this.current)) {
        this.cumulative = true;
        rest = restated.slice(this.current.length);
      }
    }

    let fresh = '';
    while (rest) {
      if (!this.isOpen) rest = rest.trimStart();
      const end = this.findValueEnd(rest);
      const piece = rest.slice(0, end);
      rest = rest.slice(piece.length);
      this.current += piece;
      if (this.shown !== 'all' && piece) {
        fresh += piece;
        this.shown = end ? 'all' : 'part';
      }
      if (end) {
        this.values.push(this.current);
        this.current = '';
      }
    }
    return fresh;
  }

  /** The `{}` that was held back in case real arguments followed it. */
  get withheld(): string {
    return this.shown === 'nothing' ? (this.values[0] ?? '') : '';
  }

  /** Text is never completed or corrected: what could be read in two ways is malformed. */
  read(): { input: JsonObject } | { malformed: string } {
    if (this.deepest > MAX_DEPTH || this.raw.includes(LOST_CHARACTER))
      return { malformed: this.raw };

    // The plain reading comes first, as `{"a":` twice may be a nested object and no repetition.
    const plain = this.isEmpty ? null : parseJson(this.raw);
    if (isObject(plain)) return { input: plain };
    if (plain === null) {
      this.output.repaired('absent-arguments');
      return { input: {} };
    }
    const decoded = typeof plain === 'string' && parseJson(plain);
    if (isObject(decoded)) {
      this.output.repaired('double-encoded-arguments');
      return { input: decoded };
    }

    const values = this.values.map(parseJson);
    if (this.isOpen || !values.every(isObject)) return { malformed: this.raw };
    const filled = values.filter((value) => Object.keys(value).length > 0);
    const [input = {}, ...repeats] = filled;
    if (!repeats.every((repeat) => isDeepStrictEqual(repeat, input)))
      return { malformed: this.raw };

    if (this.cumulative) this.output.repaired('cumulative-arguments');
    if (filled.length < values.length) this.output.repaired('placeholder-arguments');
    if (repeats.length > 0) this.output.repaired('resent-arguments');
    return { input };
  }

  /** Scans on from where it stopped, and returns the offset after the closing bracket, if any. */
  private findValueEnd(text: string): number | undefined {
    for (let at = 0; at < text.length; at++) {
      const char = text[at];
      if (this.escaped) this.escaped = false;
      else if (char === '"') this.inString = !this.inString;
      else if (this.inString) this.escaped = char === '\\';
      else if (char === '{' || char === '[') this.deepest = Math.max(this.deepest, ++this.depth);
      else if ((char === '}' || char === ']') && --this.depth === 0) return at + 1;
    }
    return undefined;
  }
}
