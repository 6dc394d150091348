import { useLocale, useMessages } from '@/components/locale';
import { ProblemNote } from '@/components/ui/problem-note';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { ToolDetails } from '@/lib/core/protocol/tools-overview';
import { fieldHelp, fieldLabel, fieldOrder, propertySchema } from '@/lib/core/schema/read-schema';
import { Paged } from './paged';
import { useFetched } from './use-fetched';

/** What a tool does and takes, fetched when it is first shown. */
export function ToolFields({ name }: { name: string }) {
  const t = useMessages(toolsPanelMessages);
  const locale = useLocale();
  const url = `/api/tools?${new URLSearchParams({ tool: name })}`;
  const { value: tool, problem } = useFetched<ToolDetails>(url);
  if (problem) return <ProblemNote role="alert" problem={problem} />;
  if (!tool) return <p className="text-muted">{t.loading}</p>;

  const { description, schema } = tool;
  const keys = fieldOrder(schema, Object.keys(schema.properties ?? {}));
  function drawField(key: string) {
    const field = propertySchema(schema, key);
    const help = fieldHelp(field, locale);
    return (
      <div key={key} className="px-3 py-2">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-medium" title={key}>
            {fieldLabel(field, key, locale)}
          </span>
          <span className="font-mono text-muted text-xs">{typeName(field)}</span>
          {schema.required?.includes(key) && (
            <span className="ml-auto text-accent text-xs">{t.required}</span>
          )}
        </p>
        {help && <p className="text-muted text-xs leading-5">{help}</p>}
      </div>
    );
  }

  return (
    <>
      <p className="whitespace-pre-line text-soft">{fieldHelp({ description }, locale)}</p>
      {keys.length === 0 ? (
        <p className="text-muted">{t.noFields}</p>
      ) : (
        <div className="divide-y overflow-hidden rounded-lg border bg-surface">
          <Paged items={keys} draw={drawField} />
        </div>
      )}
    </>
  );
}

function typeName({ type, items, enum: options, anyOf }: FieldSchema): string {
  if (type === 'array' && items?.type) return `${[items.type].flat().join(' | ')}[]`;
  const names = options?.map((option) => JSON.stringify(option)) ?? anyOf?.map(typeName);
  return [...new Set(names ?? [type ?? 'any'].flat())].join(' | ');
}
