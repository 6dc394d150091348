import 'server-only';
import { z } from 'zod';
import type { RateQuery } from './conversion';
import { currencyError } from './currency-error';

const PUBLIC_URL = 'https://api.frankfurter.dev/v2';
const TIMEOUT_MS = 8000;

const rateReply = z.object({ date: z.iso.date(), rate: z.number().positive() });

export async function fetchRate(
  { from, to, date }: RateQuery,
  signal: AbortSignal,
  baseUrl = PUBLIC_URL,
) {
  const url = new URL(`${baseUrl.replace(/\/$/, '')}/rate/${from}/${to}`);
  if (date) url.searchParams.set('date', date);

  const inTime = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
  const response = await fetch(url, { signal: inTime }).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  signal.throwIfAborted();
  if (!response) throw currencyError('rates_unreachable');

  if (!response.ok) {
    const detail = `HTTP ${response.status} ${body?.message ?? ''}`.trim().slice(0, 200);
    const particulars = { values: { from, to }, detail };
    if (response.status === 422) throw currencyError('unknown_currency', particulars);
    throw currencyError(
      response.status === 404 && body ? 'no_rate' : 'rates_unreachable',
      particulars,
    );
  }
  const reply = rateReply.safeParse(body);
  if (!reply.success) throw currencyError('rates_unreadable');
  return reply.data;
}
