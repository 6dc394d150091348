import { Decimal } from 'decimal.js';
import { Arithmetic, WORKING_DIGITS } from './arithmetic';
import { calculateError } from './calculate-error';
import { callFunction, FUNCTIONS } from './functions';
import { readTokens } from './read-tokens';

const MAX_EXACT_DIGITS = 40;
const ROUNDED_DIGITS = 15;
const SUFFIXES = new Map(Object.entries({ '%': 0.01, '‰': 0.001, 万: 1e4, 亿: 1e8 }));

export interface Calculation {
  /** Decimal digits as text, since a JSON number would round them. */
  result: string;
  rounded: boolean;
  /** 200 + 10% was read as a desk calculator reads it: 220. */
  percentOfAmount?: true;
}

export function evaluate(expression: string): Calculation {
  const reader = new Reader(readTokens(expression));
  const value = reader.whole();
  const fits = value.isInteger() || value.precision() <= MAX_EXACT_DIGITS;
  const rounded = reader.math.rounded || !fits;
  const shown = rounded ? value.toSignificantDigits(ROUNDED_DIGITS, Decimal.ROUND_HALF_UP) : value;
  const isPlain = shown.e > -12 && shown.e < (rounded ? ROUNDED_DIGITS : WORKING_DIGITS);
  const result = isPlain ? shown.toFixed() : shown.toExponential();
  return { result, rounded, percentOfAmount: reader.percentOfAmount };
}

/**
 * Works the value out as it reads, with one method for each level of precedence. `jsep` reads
 * JavaScript, which has no 5%, 5!, 2π or 1.5万, and binds the minus of -2^2 first.
 */
class Reader {
  readonly math = new Arithmetic();
  percentOfAmount?: true;
  #at = 0;

  constructor(private readonly tokens: string[]) {}

  whole(): Decimal {
    const value = this.#sum();
    return this.#at < this.tokens.length ? this.#refuse() : value;
  }

  #sum(): Decimal {
    const start = this.#at;
    let total = this.#product();
    // In 1 + 5% + 2% and in 5% + 2%, percentages are rates that add up.
    const addsRates = total.abs().lte(1) || this.#isPercentage(start);
    for (let sign = this.#take('+', '-'); sign; sign = this.#take('+', '-')) {
      const termStart = this.#at;
      let term = this.#product();
      if (!addsRates && this.#isPercentage(termStart)) {
        term = this.math.multiply(total, term);
        this.percentOfAmount = true;
      }
      total = this.math.add(total, sign === '-' ? term.neg() : term);
    }
    return total;
  }

  #product(): Decimal {
    let total = this.#signed();
    for (let divides = false; ; ) {
      const sign = this.#take('*', '/', 'mod');
      // 2(3 + 4) and 2pi need no sign.
      if (!sign && !/^[(a-z√]/.test(this.tokens[this.#at] ?? '')) return total;
      if (!sign && divides) throw calculateError('divisor-ambiguous');
      divides = sign === '/' || sign === 'mod';
      const [left, right] = [total, this.#signed()];
      if (sign === 'mod') total = callFunction(this.math, 'mod', [left, right]);
      else total = this.math.step((D) => (sign === '/' ? D.div(left, right) : D.mul(left, right)));
    }
  }

  #signed(): Decimal {
    if (this.#take('-')) return this.#signed().neg();
    if (this.#take('+')) return this.#signed();
    const base = this.#suffixed();
    return this.#take('^') ? this.math.power(base, this.#signed()) : base;
  }

  #suffixed(): Decimal {
    let value = this.#operand();
    // Only once, because 5!! is not the factorial of 5!.
    if (this.#take('!')) return this.math.factorial(value);
    for (;;) {
      const suffix = this.#take(...SUFFIXES.keys());
      const factor = SUFFIXES.get(suffix ?? '');
      if (!factor) return value;
      if (suffix === '%' && this.#isAtOperand()) throw calculateError('percent-ambiguous');
      value = this.math.multiply(value, factor);
    }
  }

  #operand(): Decimal {
    const token = this.tokens[this.#at] ?? '';
    if (/^\.?\d/.test(token) && this.#take(token)) return this.math.number(token);
    if (this.#take('pi')) return this.math.step((D) => D.acos(-1));
    if (this.#take('e')) return this.math.step((D) => D.exp(1));
    if (this.#take('√')) return callFunction(this.math, 'sqrt', [this.#suffixed()]);

    const name = this.#take(...FUNCTIONS.keys());
    if (!this.#take('(')) this.#refuse();
    const values: [Decimal, ...Decimal[]] = [this.#sum()];
    while (name && this.#take(',')) values.push(this.#sum());
    if (!this.#take(')')) this.#refuse();
    return name ? callFunction(this.math, name, values) : values[0];
  }

  #isAtOperand(): boolean {
    return /^(?!mod$)[\d.(a-z√]/.test(this.tokens[this.#at] ?? '');
  }

  #isPercentage(start: number): boolean {
    return this.#at === start + 2 && this.tokens[start + 1] === '%';
  }

  #take(...wanted: string[]): string | undefined {
    return wanted.includes(this.tokens[this.#at] ?? '') ? this.tokens[this.#at++] : undefined;
  }

  #refuse(): never {
    const token = this.tokens[this.#at];
    if (!token) throw calculateError('expression-unfinished');
    const names = [...FUNCTIONS.keys(), 'pi', 'e'].join(', ');
    throw calculateError('expression-unreadable', { values: { token, names } });
  }
}
