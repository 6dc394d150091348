import { useMessages } from '@/components/locale';
import type { ObjectNode } from '@/lib/client/reply/live-json';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { CallPart } from '@/lib/core/reply/reply';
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
