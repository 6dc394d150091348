import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/locale';
import { useFetched } from '@/components/tools-panel/use-fetched';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import type { Page } from '@/lib/core/protocol/admin';

interface PagesProps<Row> {
  url: string;
  before?: number;
  empty: string;
  draw(rows: Row[]): ReactNode;
}

/** One page of rows, and on request the pages after it. */
export function Pages<Row>({ before, ...props }: PagesProps<Row>) {
  const t = useMessages(adminMessages);
  const { value, problem } = useFetched<Page<Row>>(
    before ? `${props.url}&before=${before}` : props.url,
  );
  const [showsMore, setShowsMore] = useState(false);

  if (problem) {
    return (
      <ProblemNote role="alert" problem={problem} className="p-5">
        <Button onClick={() => location.reload()}>{t.retry}</Button>
      </ProblemNote>
    );
  }
  if (!value?.rows.length) {
    return (
      <p role="status" className="px-5 py-14 text-center text-muted">
        {value ? props.empty : t.loading}
      </p>
    );
  }
  return (
    <>
      {props.draw(value.rows)}
      {showsMore && <Pages {...props} before={value.next} />}
      {value.next && !showsMore && (
        <div className="p-2">
          <Button variant="ghost" className="w-full" onClick={() => setShowsMore(true)}>
            {t.more}
          </Button>
        </div>
      )}
    </>
  );
}
