import { Check } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { groupDigits } from '@/lib/core/i18n/group-digits';
import { refundMessages } from '@/lib/core/i18n/messages/tool-views';
import type { ResultViewProps } from '../view-props';

/** A share may hold a mask in place of the amount. */
type Refund = Record<'customer' | 'date' | 'source', string> & { amount: number | string };

/** A receipt. The rest of the result repeats the arguments above it. */
export default function RefundView({ output }: ResultViewProps<Refund>) {
  const t = useMessages(refundMessages);
  const { amount, customer, date, source } = output;
  return (
    <div className="flex items-center gap-4 tabular-nums">
      <span className="grid size-11 shrink-0 place-items-center rounded-full bg-good/10 text-good">
        <Check className="size-5" strokeWidth={2.5} />
      </span>
      <div className="wrap-anywhere min-w-0">
        <p className="font-semibold text-2xl tracking-tight">
          ¥{typeof amount === 'number' ? groupDigits(amount.toFixed(2)) : amount}
        </p>
        <p className="text-sm text-soft leading-6">
          {t.refundedTo(customer)}{' '}
          <span className="inline-block text-muted">
            {date} · {source}
          </span>
        </p>
      </div>
    </div>
  );
}
