import { clsx } from 'clsx';
import { useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import { CopyButton } from '@/components/ui/copy-button';
import { groupDigits } from '@/lib/core/i18n/group-digits';
import { calculateMessages } from '@/lib/core/i18n/messages/tool-views';
import type { Calculation } from '@/lib/tools/calculate/evaluate';
import type { ResultViewProps } from '../view-props';

export default function CalculateView({ output }: ResultViewProps<Calculation>) {
  const words = useMessages(calculateMessages);
  const { result, rounded, percentOfAmount } = output;
  const [digits = '', power] = groupDigits(result).replaceAll('-', '−').split(/e\+?/);

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p
          className={clsx(
            'flex min-w-0 items-baseline gap-3 font-light tabular-nums tracking-tight',
            result.length > 12 ? '@lg:text-3xl text-2xl' : 'text-4xl',
          )}
        >
          <span className="text-accent">{rounded ? '≈' : '='}</span>
          <span className="wrap-anywhere min-w-0">
            {digits}
            {power && (
              <span className="whitespace-nowrap text-soft">
                {' '}
                × 10<sup>{power}</sup>
              </span>
            )}
          </span>
        </p>
        <div className="-mr-1.5 ml-auto flex items-center gap-1.5">
          <Badge tone={rounded ? 'neutral' : 'accent'}>
            {rounded ? words.rounded : words.exact}
          </Badge>
          <CopyButton getText={() => result} />
        </div>
      </div>
      {percentOfAmount && <p className="mt-2 text-muted text-xs">{words.percentOfAmount}</p>}
    </>
  );
}
