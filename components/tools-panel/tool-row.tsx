import { Hand, Wrench } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import { toolViews } from '@/components/tool-views/registry';
import { Badge } from '@/components/ui/badge';
import { localize } from '@/lib/core/i18n/locale';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { ListedTool } from '@/lib/core/protocol/tools-overview';
import { fieldLabel, fieldOrder, propertySchema } from '@/lib/core/schema/read-schema';
import { Disclosure } from './disclosure';

export function ToolRow({ tool }: { tool: ListedTool }) {
  const t = useMessages(toolsPanelMessages);
  const locale = useLocale();
  const { name, description, schema, asksFirst } = tool;
  const title = localize(tool.title, locale);
  const Icon = toolViews.get(name)?.Icon ?? Wrench;
  const keys = fieldOrder(schema, Object.keys(schema.properties ?? {}));

  const summary = (
    <>
      <Icon className="size-4 shrink-0 text-muted" />
      <span className="wrap-anywhere flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2">
        {title}
        {title !== name && <span className="font-mono text-muted text-xs">{name}</span>}
      </span>
      {asksFirst && (
        <Badge tone="warn">
          <Hand />
          {t.asksFirst}
        </Badge>
      )}
    </>
  );
  return (
    <Disclosure summary={summary} data-listed-tool={name}>
      <p className="whitespace-pre-line text-soft">{description}</p>
      {keys.length === 0 ? (
        <p className="text-muted">{t.noFields}</p>
      ) : (
        <ul className="divide-y rounded-lg border bg-surface">
          {keys.map((key) => {
            const field = propertySchema(schema, key);
            return (
              <li key={key} className="px-3 py-2">
                <p className="flex flex-wrap items-baseline gap-x-2">
                  <span className="font-medium" title={key}>
                    {fieldLabel(field, key, locale)}
                  </span>
                  <span className="font-mono text-muted text-xs">{typeName(field)}</span>
                  {schema.required?.includes(key) && (
                    <span className="ml-auto text-accent text-xs">{t.required}</span>
                  )}
                </p>
                {field.description && (
                  <p className="text-muted text-xs leading-5">{field.description}</p>
                )}
              </li>
            );
          })}
        </ul>
      )}
    </Disclosure>
  );
}

function typeName({ type, items, enum: options, anyOf }: FieldSchema): string {
  if (type === 'array' && items?.type) return `${[items.type].flat().join(' | ')}[]`;
  const names = options?.map((option) => JSON.stringify(option)) ?? anyOf?.map(typeName);
  return [...new Set(names ?? [type ?? 'any'].flat())].join(' | ');
}
