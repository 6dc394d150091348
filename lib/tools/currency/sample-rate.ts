import type { Quote, RateQuery } from './conversion';
import { currencyError } from './currency-error';

/** Invented, and round on purpose. */
const PER_DOLLAR: Record<string, number> = {
  USD: 1,
  CNY: 7.2,
  EUR: 0.9,
  GBP: 0.8,
  JPY: 150,
  HKD: 7.8,
  KRW: 1400,
  SGD: 1.35,
  AUD: 1.5,
  CAD: 1.4,
  CHF: 0.85,
  THB: 35,
};

export function sampleRate({ from, to, date }: RateQuery): Quote {
  const [base, quote] = [PER_DOLLAR[from], PER_DOLLAR[to]];
  if (base && quote && !date) return { from: base, to: quote };
  throw currencyError('no-sample-rate', { values: { codes: Object.keys(PER_DOLLAR).join(', ') } });
}
