import 'server-only';
import { Decimal } from 'decimal.js';
import { z } from 'zod';
import type { Label } from '@/lib/core/i18n/locale';
import { defineTool } from '../define-tool';
import { omitBlanks } from '../omit-blanks';
import type { Conversion } from './conversion';
import { fetchRate } from './frankfurter';
import { sampleRate } from './sample-rate';

const Money = Decimal.clone({ precision: 40 });
const RATE_DIGITS = 8;

const currency = (label: Label) =>
  z
    .string()
    .trim()
    .toUpperCase()
    .overwrite((code) => (code === 'RMB' ? 'CNY' : code))
    .regex(/^[A-Za-z]{3}$/, 'must be an ISO code, such as USD')
    .meta({ label });

const input = z
  .object({
    amount: z
      .number()
      .refine((amount) => Math.abs(amount) <= 1e15, 'must be at most 1e15')
      .meta({ label: { en: 'Amount', zh: '金额' } }),
    from: currency({ en: 'From', zh: '原币种' }),
    to: currency({ en: 'To', zh: '目标币种' }),
    // The pattern that z.iso.date() puts in a schema would cost more tokens than this whole tool.
    date: z
      .string()
      .refine((date) => z.iso.date().safeParse(date).success, 'must be YYYY-MM-DD')
      .optional()
      .meta({ description: 'YYYY-MM-DD, only for a past rate', label: { en: 'Date', zh: '日期' } }),
  })
  .refine(({ from, to }) => from !== to, { path: ['to'], error: 'must differ from "from"' });

export const convertCurrency = defineTool({
  name: 'convert_currency',
  title: { en: 'Convert currency', zh: '汇率换算' },
  description: 'Convert an amount between ISO currency codes at the daily reference rate.',
  readOnly: true,
  input: z.preprocess(omitBlanks, input),
  forModel: (conversion: Conversion) => ({
    ...conversion,
    source:
      conversion.source === 'sample'
        ? 'Sample data, not a real rate. Tell the user.'
        : 'Frankfurter',
  }),
  async run({ amount, ...query }, { signal, services: { rates } }): Promise<Conversion> {
    const source = rates === 'sample' ? 'sample' : 'frankfurter';
    const quote =
      rates === 'sample' ? sampleRate(query) : await fetchRate(query, signal, rates.url);
    const { from, to } = query;
    const format = new Intl.NumberFormat('en', { style: 'currency', currency: to });
    const places = format.resolvedOptions().maximumFractionDigits;
    return {
      source,
      amount,
      from,
      to,
      rate: Money.div(quote.to, quote.from).toSignificantDigits(RATE_DIGITS).toNumber(),
      date: quote.date,
      converted: Money.mul(amount, quote.to).div(quote.from).toFixed(places),
    };
  },
});
