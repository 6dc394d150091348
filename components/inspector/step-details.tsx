import { Wrench } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import type { Step } from '@/lib/client/inspector/read-steps';
import { formatCost, formatCount } from '@/lib/core/i18n/format';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { inspectorMessages } from '@/lib/core/i18n/messages/inspector';
import { REPAIRS, type Repair } from '@/lib/core/protocol/repairs';
import { FragmentList } from './fragment-list';
import { RequestView } from './request-view';

interface StepDetailsProps {
  number: number;
  step: Step;
  demo?: boolean;
  conversationId: string;
}

export function StepDetails({ number, step, demo, conversationId }: StepDetailsProps) {
  const locale = useLocale();
  const t = useMessages(inspectorMessages);
  const { tokenSplit, costUnknown } = useMessages(chatMessages);
  const { usage, requests, repairs, calls } = step;

  return (
    <section className="grid grid-cols-1 gap-3">
      <div className="flex items-baseline justify-between gap-3">
        <h3 className="font-medium">{t.step(number)}</h3>
        {usage && !demo && (
          <p className="text-muted text-xs tabular-nums">
            {tokenSplit(formatCount(usage.inputTokens), formatCount(usage.outputTokens))} ·{' '}
            {usage.costCny === undefined ? costUnknown : formatCost(usage.costCny)}
          </p>
        )}
      </div>
      {requests.map(({ at, url, keyVariable, protocol, key }, index) => (
        <RequestView
          key={`${at}${key}`}
          title={requests.length > 1 ? t.attempt(index + 1) : t.request}
          requestKey={key}
          {...{ url, keyVariable, protocol, demo, conversationId }}
        />
      ))}
      {requests.length === 0 && <p className="text-muted text-xs">{t.notRecorded}</p>}
      {repairs.map((name) => (
        <p key={name} className="flex gap-2 rounded-lg bg-warn/8 px-3 py-2 text-xs leading-5">
          <Wrench className="mt-0.5 size-4 shrink-0 text-warn" />
          <span>
            <span className="font-medium">{t.repaired}</span> {REPAIRS[name as Repair]?.[locale]}{' '}
            <span className="font-mono text-soft">{name}</span>
          </span>
        </p>
      ))}
      {calls.map((call) => (
        <FragmentList key={call.call.id} {...call} />
      ))}
    </section>
  );
}
