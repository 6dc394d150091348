import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { ScrollBox } from '@/components/tool-card/scroll-box';
import { Button } from '@/components/ui/button';
import type { InspectedCall } from '@/lib/client/inspector/read-steps';
import { formatCount } from '@/lib/core/i18n/format';
import { historyMessages } from '@/lib/core/i18n/messages/history';
import { inspectorMessages } from '@/lib/core/i18n/messages/inspector';
import { Fold } from './fold';

const PAGE = 200;

/** Repeating all that came before in every row would make long arguments quadratic. */
const MAX_REPEATED = 120;

/** The arguments after each fragment, with that fragment marked. */
export function FragmentList({ call, fragments }: InspectedCall) {
  const t = useMessages(inspectorMessages);
  const { showMore } = useMessages(historyMessages);
  const [limit, setLimit] = useState(PAGE);
  const title = (
    <>
      <span className="flex-1 truncate font-medium font-mono">{call.name}</span>
      <span className="text-muted">{t.fragments(fragments.length)}</span>
    </>
  );

  return (
    <Fold title={title} startsOpen>
      <ScrollBox growing={call.state === 'writing'} className="py-2 -outline-offset-2">
        <ol className="font-mono text-xs leading-5">
          {fragments.slice(0, limit).map(({ at, end }, index) => {
            const start = fragments[index - 1]?.end ?? 0;
            return (
              <li key={end} className="flex gap-3 px-3 py-px">
                <span className="w-17 shrink-0 text-right text-muted">
                  +{formatCount(Math.round(at - call.times.start))} ms
                </span>
                <span data-fragment className="min-w-0 whitespace-pre-wrap break-all text-soft">
                  {start > MAX_REPEATED && '…'}
                  {call.written.slice(Math.max(0, start - MAX_REPEATED), start)}
                  <mark className="rounded-sm bg-accent/15 text-ink">
                    {call.written.slice(start, end)}
                  </mark>
                </span>
              </li>
            );
          })}
        </ol>
        {fragments.length > limit && (
          <Button variant="ghost" className="w-full" onClick={() => setLimit(limit * 3)}>
            {showMore}
          </Button>
        )}
      </ScrollBox>
    </Fold>
  );
}
