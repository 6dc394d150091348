import { useCallback, useMemo } from 'react';
import { useMessages } from '@/components/locale';
import type { ArrayNode, JsonNode, ObjectNode } from '@/lib/client/reply/live-json';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { fieldOrder, propertySchema, withoutNull } from '@/lib/core/schema/read-schema';
import { EnumChips } from './enum-chips';
import { FieldLabel } from './field-label';
import { JsonTable } from './json-table';
import { plainText } from './plain-text';
import { RowGroups } from './row-groups';
import { ScalarValue } from './scalar-value';
import { ScrollBox } from './scroll-box';
import { SqlValue } from './sql-value';

/** Objects with more keys than this between them don't share a shape, so they are no table. */
const MAX_COLUMNS = 24;
const SCROLLS_FROM_ITEMS = 24;

const isSql = (schema: FieldSchema) => schema.contentMediaType === 'application/sql';

interface JsonValueProps<Node = JsonNode> {
  node?: Node;
  schema: FieldSchema;
  /** The value's `data-field`: its key, or its dotted path inside a group. */
  field?: string;
  compact?: boolean;
  /** The fields to mark, as another model chose them differently. */
  differing?: string[];
}

export function JsonValue({ node, schema, field, compact, differing }: JsonValueProps) {
  const t = useMessages(cardMessages);

  if (node?.kind === 'object' || node?.kind === 'array') {
    const size = node.kind === 'object' ? node.entries.size : node.items.length;
    if (size === 0 && !node.open)
      return <span className="value" data-field={field} data-empty={t.empty} />;
    if (node.kind === 'array') return <JsonList node={node} schema={schema} field={field} />;
    return (
      <div data-field={field} className="border-l pl-3">
        <JsonFields
          node={node}
          schema={schema}
          prefix={field && `${field}.`}
          differing={differing}
        />
      </div>
    );
  }
  if (isSql(schema)) return <SqlValue node={node} field={field} />;
  if (schema.enum) return <EnumChips schema={schema} node={node} field={field} compact={compact} />;
  return node ? (
    <ScalarValue node={node} field={field} />
  ) : (
    <span className="slot" data-field={field} />
  );
}

interface JsonFieldsProps {
  node?: ObjectNode;
  schema: FieldSchema;
  /** Put before each key to make its `data-field`. Without it the values get none. */
  prefix?: string;
  /** Keys whose values are drawn elsewhere. */
  drawn?: string[];
  differing?: string[];
}

export function JsonFields({ node, schema, prefix, drawn, differing }: JsonFieldsProps) {
  return (
    <dl className="fields">
      {fieldOrder(schema, node?.entries.keys() ?? []).map((key) => {
        const value = node?.entries.get(key);
        const property = propertySchema(schema, key);
        const current = node?.open && node.lastKey === key && value?.open !== false;
        return (
          <div
            key={key}
            data-current={current || undefined}
            data-kind={isSql(property) ? 'sql' : value?.kind}
            data-differs={differing?.includes(prefix + key) || undefined}
            data-drawn={drawn?.includes(key) || undefined}
          >
            <FieldLabel
              name={key}
              label={property.label}
              title={property.title}
              description={property.description}
            />
            <dd>
              <JsonValue
                node={value}
                schema={property}
                field={prefix === undefined ? undefined : prefix + key}
                differing={differing}
              />
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function JsonList({ node, schema, field }: JsonValueProps<ArrayNode> & { node: ArrayNode }) {
  const itemSchema = useMemo(() => withoutNull(schema.items), [schema.items]);
  const renderRow = useCallback(
    (item: JsonNode) => {
      const text = plainText(item, itemSchema);
      return text ? (
        <div className="list-item-box value" data-kind={item.kind}>
          {text}
        </div>
      ) : (
        <div className="list-item-box" data-kind={item.kind} data-enum={itemSchema.enum && ''}>
          <JsonValue node={item} schema={itemSchema} compact />
        </div>
      );
    },
    [itemSchema],
  );

  const holdsObjects = node.items.length > 0 ? node.onlyObjects : itemSchema.type === 'object';
  if (holdsObjects && node.keys.size <= MAX_COLUMNS) {
    return <JsonTable node={node} schema={schema} field={field} Cell={JsonValue} />;
  }
  const list = (
    <div data-field={field} className="grid gap-1.5">
      {node.items.length === 0 && <span className="value" data-open />}
      <RowGroups
        items={node.items}
        size={64}
        as="div"
        className="value-group"
        renderRow={renderRow}
      />
    </div>
  );
  return node.items.length < SCROLLS_FROM_ITEMS ? (
    list
  ) : (
    <ScrollBox growing={node.open}>{list}</ScrollBox>
  );
}
