import { useMessages } from '@/components/locale';
import { dataMessages } from '@/lib/core/i18n/messages/tool-views';
import type { ResultViewProps } from '../view-props';

interface FoundTools {
  loaded: { name: string; does: string }[];
}

export default function FoundToolsView({ output: { loaded } }: ResultViewProps<FoundTools>) {
  const t = useMessages(dataMessages);
  if (loaded.length === 0) return <p className="text-muted text-sm">{t.noTools}</p>;
  return (
    <>
      <p className="mb-2 font-medium text-muted text-xs">{t.loaded}</p>
      <dl className="grid @lg:grid-cols-[fit-content(50%)_minmax(0,1fr)] grid-cols-1 items-baseline gap-x-4 @lg:gap-y-1.5">
        {loaded.map(({ name, does }) => (
          <div key={name} className="contents">
            <dt className="wrap-anywhere font-medium font-mono text-xs leading-5">{name}</dt>
            <dd
              title={does}
              className="@lg:mb-0 mb-1.5 truncate text-[0.8125rem] text-muted leading-5"
            >
              {does}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
