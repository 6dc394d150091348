import type { ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useMessages } from '@/components/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { ScrollBox } from './scroll-box';

const MAX_CHARACTERS = 100_000;

/** A view that throws shows its data instead, and takes nothing else down. */
export function DrawBoundary({ data, children }: { data: unknown; children: ReactNode }) {
  return <ErrorBoundary fallback={<Undrawn data={data} />}>{children}</ErrorBoundary>;
}

export function Undrawn({ data }: { data: unknown }) {
  const t = useMessages(cardMessages);
  const text = typeof data === 'string' ? data : (JSON.stringify(data, null, 2) ?? '');
  return (
    <ScrollBox growing={false} className="text-sm">
      <p className="text-muted">{t.cannotDraw}</p>
      <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-5">
        {text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text}
      </pre>
    </ScrollBox>
  );
}
