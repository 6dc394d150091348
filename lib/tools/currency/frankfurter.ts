import 'server-only';
import { z } from 'zod';
import type { Quote, RateQuery } from './conversion';
import { currencyError } from './currency-error';

const PUBLIC_URL = 'https://api.frankfurter.dev/v2';
const TIMEOUT_MS = 8000;

const rateReply = z.object({ date: z.iso.date(), rate: z.number().nonnegative() });

/** The service rounds to five or six decimals, so a rate under 1 is asked for the other way round. */
export async function fetchRate(
  query: RateQuery,
  signal: AbortSignal,
  baseUrl = PUBLIC_URL,
): Promise<Quote> {
  const direct = await requestRate(query, signal, baseUrl);
  if (direct.rate >= 1) return { from: 1, to: direct.rate, date: direct.date };
  const inverse = await requestRate({ ...query, from: query.to, to: query.from }, signal, baseUrl);
  if (inverse.rate === 0) throw currencyError('rates-unreadable');
  return { from: inverse.rate, to: 1, date: inverse.date };
}

async function requestRate({ from, to, date }: RateQuery, signal: AbortSignal, baseUrl: string) {
  const url = new URL(`${baseUrl.replace(/\/$/, '')}/rate/${from}/${to}`);
  if (date) url.searchParams.set('date', date);

  const inTime = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
  const response = await fetch(url, { signal: inTime }).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  signal.throwIfAborted();
  if (!response) throw currencyError('rates-unreachable');

  if (!response.ok) {
    const detail = `HTTP ${response.status} ${body?.message ?? ''}`.trim().slice(0, 200);
    const particulars = { values: { from, to }, detail };
    if (response.status === 422) throw currencyError('unknown-currency', particulars);
    throw currencyError(
      response.status === 404 && body ? 'no-rate' : 'rates-unreachable',
      particulars,
    );
  }
  const reply = rateReply.safeParse(body);
  if (!reply.success) throw currencyError('rates-unreadable');
  return reply.data;
}
