import { useMessages } from '@/components/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { CallPart } from '@/lib/core/reply/reply';
import { LongText } from './long-text';
import { ScrollBox } from './scroll-box';

export function RawJson({ call }: { call: CallPart }) {
  const t = useMessages(cardMessages);
  const writing = call.state === 'writing';
  return (
    <ScrollBox growing={writing} className="border-t bg-sunken px-4 py-3 -outline-offset-2">
      <pre className="font-mono text-[0.8125rem] leading-6">
        <code className="value" data-raw data-open={writing || undefined}>
          <LongText text={call.written} />
        </code>
      </pre>
      {call.corrected && (
        <>
          <p className="mt-2 text-muted text-xs">{t.ranWith}</p>
          <pre className="value font-mono text-[0.8125rem] leading-6">{call.corrected}</pre>
        </>
      )}
    </ScrollBox>
  );
}
