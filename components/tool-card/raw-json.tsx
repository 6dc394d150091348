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
      {call.corrected && (
        <>
          <pre data-raw-corrected className="value font-mono text-[0.8125rem] leading-6">
            <LongText text={call.corrected} />
          </pre>
          <p className="mt-3 text-muted text-xs">{t.asWritten}</p>
        </>
      )}
      <pre className="font-mono text-[0.8125rem] leading-6">
        <code className="value" data-raw data-open={writing || undefined}>
          <LongText text={call.written} />
        </code>
      </pre>
    </ScrollBox>
  );
}
