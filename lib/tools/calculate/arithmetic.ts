import { Decimal } from 'decimal.js';
import { calculateError } from './calculate-error';

export const WORKING_DIGITS = 64;
/** After rounded steps, the digits beyond these are noise. */
const TRUSTED_DIGITS = 50;
const MAX_MAGNITUDE = 1000;
const MAX_EXPONENT = 1e6;
const MAX_FACTORIAL = 400;
const MAX_COSTLY_STEPS = 40;

const Down = Decimal.clone({ precision: WORKING_DIGITS, rounding: Decimal.ROUND_FLOOR });
const Up = Decimal.clone({ precision: WORKING_DIGITS, rounding: Decimal.ROUND_CEIL });

/** The steps of one calculation. It knows whether any was rounded, and bounds their work. */
export class Arithmetic {
  rounded = false;
  #costlySteps = 0;

  /** A step is exact if rounding it down and rounding it up agree. */
  step(operate: (decimal: Decimal.Constructor) => Decimal): Decimal {
    const result = operate(Down);
    if (!result.isFinite()) throw calculateError('no-real-answer');
    if (Math.abs(result.e) > MAX_MAGNITUDE) throw calculateError('number-out-of-range');
    this.rounded ||= !result.eq(operate(Up));
    return result;
  }

  costlyStep(operate: (decimal: Decimal.Constructor) => Decimal): Decimal {
    if (++this.#costlySteps > MAX_COSTLY_STEPS) {
      throw calculateError('too-much-work', { values: { limit: MAX_COSTLY_STEPS } });
    }
    return this.step(operate);
  }

  number(text: string): Decimal {
    if (/e[+-]?\d{5}/.test(text)) throw calculateError('number-out-of-range');
    return this.step((D) => new D(text).toSignificantDigits());
  }

  add(left: Decimal, right: Decimal): Decimal {
    const sum = this.step((D) => D.add(left, right));
    const isNoise = this.rounded && sum.e < left.e - TRUSTED_DIGITS;
    return isNoise ? new Down(0) : sum;
  }

  multiply(left: Decimal, right: Decimal.Value): Decimal {
    return this.step((D) => D.mul(left, right));
  }

  power(base: Decimal, exponent: Decimal): Decimal {
    if (exponent.abs().gte(MAX_EXPONENT)) throw calculateError('number-out-of-range');
    return this.costlyStep((D) => D.pow(base, this.settle(exponent)));
  }

  factorial(value: Decimal): Decimal {
    const count = this.settle(value);
    if (!count.isInteger() || count.lt(0) || count.gt(MAX_FACTORIAL)) {
      const usage = `n! (n = 0, 1, … ${MAX_FACTORIAL})`;
      throw calculateError('wrong-operands', { values: { name: '!', usage } });
    }
    let product = 1n;
    for (let factor = count.toNumber(); factor > 1; factor--) product *= BigInt(factor);
    return this.costlyStep((D) => new D(String(product)).toSignificantDigits());
  }

  /** Makes the 0.999… of 1/3*3 a 1 again, before a step that would tell them apart. */
  settle(value: Decimal): Decimal {
    return this.rounded ? value.toSignificantDigits(TRUSTED_DIGITS, Decimal.ROUND_HALF_UP) : value;
  }
}
