import { lazy, Suspense } from 'react';
import type { ScalarNode } from '@/lib/client/reply/live-json';
import { ScrollBox } from './scroll-box';

const ColouredSql = lazy(() => import('./coloured-sql'));

export function SqlValue({ node, field }: { node?: ScalarNode; field?: string }) {
  const { text = '', open = false } = node ?? {};
  return (
    <ScrollBox growing={open} className="sql">
      <code className="value" data-field={field} data-open={open || undefined}>
        <Suspense fallback={text}>
          <ColouredSql text={text} />
        </Suspense>
      </code>
    </ScrollBox>
  );
}
