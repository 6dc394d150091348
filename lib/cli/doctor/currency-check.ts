import { AppError } from '@/lib/core/errors/app-error';
import { chooseServices } from '@/lib/server/config/choose-services';
import { fetchRate } from '@/lib/tools/currency/frankfurter';
import type { Check } from './check';

const subject = 'Exchange rates';

export const currencyCheck: Check = {
  subject,
  async *run(config) {
    if (chooseServices(config).rates === 'sample') {
      yield { status: 'skip', subject, detail: 'The demo model uses sample rates.' };
      return;
    }
    const { signal } = new AbortController();
    const url = config.FRANKFURTER_URL;
    try {
      const { date } = await fetchRate({ from: 'USD', to: 'CNY' }, signal, url);
      yield { status: 'ok', subject, detail: `Frankfurter has a USD to CNY rate for ${date}.` };
    } catch (error) {
      // The tool's own words blame a visitor's day or currency, and this question has no such fault.
      const reason = error instanceof AppError ? (error.problem.detail ?? error.message) : error;
      const fix = url
        ? 'Check that FRANKFURTER_URL is a running Frankfurter API, ending in /v2, or unset it.'
        : 'Check that this machine can reach api.frankfurter.dev, or set FRANKFURTER_URL.';
      yield { status: 'fail', subject, detail: `No USD to CNY rate came back. ${reason}`, fix };
    }
  },
};
