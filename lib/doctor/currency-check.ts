import { fetchRate } from '@/lib/tools/currency/frankfurter';
import { usesSampleRates } from '@/lib/tools/currency/sample-rate';
import type { Check } from './check';

const subject = 'Exchange rates';

export const currencyCheck: Check = {
  subject,
  async *run(config) {
    if (usesSampleRates(config)) {
      yield { status: 'skip', subject, detail: 'The demo model uses sample rates.' };
      return;
    }
    const { signal } = new AbortController();
    const { date } = await fetchRate({ from: 'USD', to: 'CNY' }, signal, config.FRANKFURTER_URL);
    yield { status: 'ok', subject, detail: `Frankfurter has a USD to CNY rate for ${date}.` };
  },
};
