import { Decimal } from 'decimal.js';
import type { Arithmetic } from './arithmetic';
import { calculateError } from './calculate-error';

const MAX_PLACES = 50;

interface MathFunction {
  operands: string;
  count: [least: number, most: number];
  /** Returns nothing if the numbers don't suit it. */
  apply(math: Arithmetic, first: Decimal, ...rest: Decimal[]): Decimal | undefined;
}

const ofOne = (apply: MathFunction['apply']): MathFunction => ({
  operands: 'x',
  count: [1, 1],
  apply,
});
const ofTwo = (apply: MathFunction['apply']): MathFunction => ({
  operands: 'x, y',
  count: [2, 2],
  apply,
});
const ofMany = (apply: MathFunction['apply']): MathFunction => ({
  operands: 'x, y, …',
  count: [2, Infinity],
  apply,
});

export const FUNCTIONS = new Map<string, MathFunction>(
  Object.entries({
    sqrt: ofOne((math, x) => math.step((D) => D.sqrt(x))),
    abs: ofOne((_, x) => x.abs()),
    floor: ofOne((math, x) => math.settle(x).floor()),
    ceil: ofOne((math, x) => math.settle(x).ceil()),
    round: {
      operands: `x, 0…${MAX_PLACES}`,
      count: [1, 2],
      apply: (math, x, places = new Decimal(0)) =>
        places.isInteger() && places.gte(0) && places.lte(MAX_PLACES)
          ? math.settle(x).toDecimalPlaces(places.toNumber(), Decimal.ROUND_HALF_UP)
          : undefined,
    },
    min: ofMany((_, ...all) => Decimal.min(...all)),
    max: ofMany((_, ...all) => Decimal.max(...all)),
    mod: ofTwo((math, x, y) => math.step((D) => D.mod(math.settle(x), math.settle(y)))),
    pow: ofTwo((math, x, y) => math.power(x, y)),
    exp: ofOne((math, x) =>
      math.power(
        math.step((D) => D.exp(1)),
        x,
      ),
    ),
    ln: ofOne((math, x) => math.costlyStep((D) => D.ln(x))),
    log: {
      operands: 'x, 10',
      count: [1, 2],
      apply: (math, x, base = new Decimal(10)) => math.costlyStep((D) => D.log(x, base)),
    },
    log10: ofOne((math, x) => math.costlyStep((D) => D.log10(x))),
    log2: ofOne((math, x) => math.costlyStep((D) => D.log2(x))),
  }),
);

export function callFunction(math: Arithmetic, name: string, values: [Decimal, ...Decimal[]]) {
  const { operands, count, apply } = FUNCTIONS.get(name) as MathFunction;
  const fits = values.length >= count[0] && values.length <= count[1];
  const result = fits ? apply(math, ...values) : undefined;
  if (result) return result;
  throw calculateError('wrong-operands', { values: { name, usage: `${name}(${operands})` } });
}
