import { useMessages } from '@/components/locale';
import { cardMessages } from '@/lib/i18n/messages/card';
import type { ObjectNode } from '@/lib/stream/live-json';
import type { CallPart } from '@/lib/stream/reply';
import { JsonFields } from './json-value';

export function CallArguments({ call, node }: { call: CallPart; node?: ObjectNode }) {
  const t = useMessages(cardMessages);
  const schema = call.spec?.schema ?? {};
  if (node?.entries.size || schema.required?.length) {
    return <JsonFields node={node} schema={schema} prefix="" />;
  }
  return (
    <p className="py-1.5 text-muted text-sm leading-7">
      {call.state === 'writing' ? <span className="value" data-open /> : t.noArguments}
    </p>
  );
}
