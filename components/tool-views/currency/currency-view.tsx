import { clsx } from 'clsx';
import { ArrowRight } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { currencyMessages } from '@/lib/core/i18n/messages/tool-views';
import type { Conversion } from '@/lib/tools/currency/conversion';
import { formatLocal } from '@/lib/tools/time/format-local';
import { SampleBadge } from '../sample-badge';
import type { ResultViewProps } from '../view-props';

export default function CurrencyView({ output }: ResultViewProps<Conversion>) {
  const locale = useLocale();
  const words = useMessages(currencyMessages);
  const { source, amount, from, to, rate, date, converted } = output;
  const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 6 });

  return (
    <div className="tabular-nums">
      <div className="grid @lg:grid-cols-[1fr_0_1fr] @lg:grid-rows-1 grid-rows-[1fr_0_1fr] gap-1">
        <Money amount={amount} code={from} className="bg-sunken" />
        <span className="relative">
          <span className="-translate-1/2 absolute top-1/2 left-1/2 grid size-8 place-items-center rounded-full border bg-surface text-accent shadow-card">
            <ArrowRight className="size-4 @max-lg:rotate-90" />
          </span>
        </span>
        <Money
          amount={converted as `${number}`}
          code={to}
          className="bg-accent-wash @lg:pl-8 text-accent"
        />
      </div>
      <div className="mt-3 flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5 text-muted text-xs leading-5">
        <p className="flex flex-wrap gap-x-4">
          <span className="text-soft">{`1 ${from} = ${figure(rate)} ${to}`}</span>
          <span>{`1 ${to} ≈ ${figure(1 / rate)} ${from}`}</span>
        </p>
        {source === 'sample' ? (
          <SampleBadge>{words.sample}</SampleBadge>
        ) : (
          date && <p>{words.dated(formatLocal(date, locale, { dateStyle: 'medium' }))}</p>
        )}
      </div>
    </div>
  );
}

interface MoneyProps {
  amount: number | `${number}`;
  code: string;
  className: string;
}

function Money({ amount, code, className }: MoneyProps) {
  const language = LANGUAGE_TAGS[useLocale()];
  // A share may hold a mask in place of the amount.
  const text = Number.isNaN(Number(amount))
    ? String(amount)
    : new Intl.NumberFormat(language, {
        style: 'currency',
        currency: code,
        currencyDisplay: 'narrowSymbol',
        maximumFractionDigits: 6,
      }).format(amount);
  return (
    <p className={clsx('min-w-0 rounded-xl p-4', className)}>
      <span className="block text-soft text-xs leading-5">
        <span className="mr-1.5 font-semibold">{code}</span>
        {new Intl.DisplayNames(language, { type: 'currency', fallback: 'none' }).of(code)}
      </span>
      <span
        className={clsx(
          'wrap-anywhere mt-1 block font-light tracking-tight',
          text.length > 13 ? 'text-2xl leading-10' : 'text-4xl',
        )}
      >
        {text}
      </span>
    </p>
  );
}
