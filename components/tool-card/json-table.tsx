import { type ComponentType, type CSSProperties, useCallback, useMemo } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import type { ArrayNode, JsonNode } from '@/lib/client/reply/live-json';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { fieldLabel, fieldOrder, propertySchema, withoutNull } from '@/lib/core/schema/read-schema';
import { plainText } from './plain-text';
import { RowGroups } from './row-groups';
import { ScrollBox } from './scroll-box';

interface JsonTableProps {
  node: ArrayNode;
  schema: FieldSchema;
  field?: string;
  /** Draws a cell's value, which may itself hold a table. */
  Cell: ComponentType<{ node?: JsonNode; schema: FieldSchema; compact: boolean }>;
}

export function JsonTable({ node, schema, field, Cell }: JsonTableProps) {
  const locale = useLocale();
  const t = useMessages(cardMessages);

  // The set grows in place, so its size marks a change.
  const columns = useMemo(() => {
    const row = withoutNull(schema.items);
    return fieldOrder(row, node.keys).map((key) => ({ key, schema: propertySchema(row, key) }));
  }, [schema.items, node.keys, node.keys.size]);

  const renderRow = useCallback(
    (row: JsonNode) => (
      <tr>
        {columns.map(({ key, schema }) => {
          const value = row.kind === 'object' ? row.entries.get(key) : undefined;
          return (
            <td key={key} data-kind={value?.kind === 'null' ? 'null' : undefined}>
              {plainText(value, schema) ?? (value && <Cell node={value} schema={schema} compact />)}
            </td>
          );
        })}
      </tr>
    ),
    [columns, Cell],
  );

  return (
    <div className="overflow-hidden rounded-lg border">
      <ScrollBox growing={node.open} className="-outline-offset-2">
        <table
          className="json-table"
          data-field={field}
          style={{ '--columns': Math.max(columns.length, 1) } as CSSProperties}
        >
          <thead>
            <tr>
              {columns.map(({ key, schema }) => (
                <th key={key} scope="col">
                  {fieldLabel(schema, key, locale)}
                </th>
              ))}
            </tr>
          </thead>
          <RowGroups
            items={node.items}
            size={24}
            as="tbody"
            className="skip-offscreen"
            renderRow={renderRow}
          />
        </table>
      </ScrollBox>
      {node.items.length > 8 && (
        <p className="border-t bg-sunken px-3 py-1 text-muted text-xs tabular-nums">
          {t.rows(node.items.length)}
        </p>
      )}
    </div>
  );
}
