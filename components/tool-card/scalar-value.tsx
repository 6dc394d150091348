import { Check, X } from 'lucide-react';
import { useMessages } from '@/components/locale';
import type { ScalarNode } from '@/lib/client/reply/live-json';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { LongText } from './long-text';
import { ScrollBox } from './scroll-box';

const SCROLLS_FROM_LENGTH = 1200;

/** Its text is exactly the value: the caret, the tick and the word for "empty" add none. */
export function ScalarValue({ node, field }: { node: ScalarNode; field?: string }) {
  const t = useMessages(cardMessages);
  const { truth } = useMessages(commonMessages);
  const value = (
    <span
      className="value"
      data-field={field}
      data-kind={node.kind}
      data-open={node.open || undefined}
      data-empty={!node.open && node.text === '' ? t.empty : undefined}
    >
      {node.kind === 'boolean' && <Tick on={node.text === 'true'} />}
      {node.kind === 'boolean' && !node.open ? (
        truth(node.text === 'true')
      ) : node.text.length < SCROLLS_FROM_LENGTH ? (
        node.text
      ) : (
        <LongText text={node.text} />
      )}
    </span>
  );
  if (node.text.length < SCROLLS_FROM_LENGTH) return value;
  return <ScrollBox growing={node.open}>{value}</ScrollBox>;
}

function Tick({ on }: { on: boolean }) {
  const Icon = on ? Check : X;
  return <Icon className="tick" data-on={on} strokeWidth={3} />;
}
