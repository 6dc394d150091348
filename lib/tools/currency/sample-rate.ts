import type { Config } from '@/lib/server/config/config';
import type { RateQuery } from './conversion';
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

/** Only the demo model gets samples, and not even it once a rate service is named. */
export function usesSampleRates({ INF_OPENAPI_API_KEY, FRANKFURTER_URL }: Config): boolean {
  return !INF_OPENAPI_API_KEY && !FRANKFURTER_URL;
}

export function sampleRate({ from, to, date }: RateQuery): { rate: number } {
  const [base, quote] = [PER_DOLLAR[from], PER_DOLLAR[to]];
  if (base && quote && !date) return { rate: Number((quote / base).toPrecision(5)) };
  throw currencyError('no_sample_rate', { values: { codes: Object.keys(PER_DOLLAR).join(', ') } });
}
