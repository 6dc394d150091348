import 'server-only';
import { capTokens, estimateTokens } from '@/lib/core/context/estimate-tokens';
import { withNote } from '@/lib/core/context/notes';
import { type FoundTable, findTables, replaceTables } from '@/lib/core/data/find-tables';
import type { Document } from '@/lib/core/data/table';
import type { HeldData } from '@/lib/core/protocol/held-data';
import type { ConversationData } from './conversation-data';
import { keepHolding, toHolding } from './data-cache';
import { describeDocument, describeTable } from './describe-data';

const asText = (value: unknown, indent?: number) =>
  typeof value === 'string' ? value : JSON.stringify(value ?? null, null, indent);

const fits = (text: string, tokens: number) => capTokens(text, tokens) === text;

/**
 * Turns a result's lists into tables, and what is still too long into a document. Returns what the
 * model is told in at most about `tokens`: all of it if it is small, and otherwise a description.
 */
export function holdResult(
  data: ConversationData,
  value: unknown,
  tokens: number,
  had?: HeldData,
): { text: string; held?: HeldData } {
  const tables = findTables(value);
  const cellCount = tables.reduce((sum, table) => sum + table.rowCount * table.columns.length, 0);
  const all = cellCount < tokens ? asText(value) : undefined;
  // Tables need room to be named in.
  const whole = all !== undefined && fits(all, tables.length > 0 ? tokens * 0.7 : tokens);
  if (whole && tables.length === 0) return { text: all };

  const restTokens = tables.length > 0 ? tokens / 4 : tokens / 2;
  const rest = (name: (index: number) => string) =>
    replaceTables(value, tables, (index) => `(table ${name(index)})`);
  const isLong = !whole && !fits(asText(rest(() => 't00')), restTokens);
  const documents: Document[] = isLong
    ? [
        {
          pages: [
            asText(
              rest(() => 'in this result'),
              1,
            ),
          ],
          paged: false,
        },
      ]
    : [];

  const holding = toHolding(tables.map(withLabel), documents);
  const key = keepHolding(data.owner, holding);
  const isSame = had?.tables.length === tables.length && had.documents.length === documents.length;
  const numbers = data.add(key, holding, isSame ? had : undefined);
  const names = numbers.tables.map((number) => `t${number}`);

  const shown = whole ? all : capTokens(asText(rest((index) => names[index] ?? '')), restTokens);
  // The first table is usually the one that was asked for.
  const share = (index: number) =>
    (tokens - estimateTokens(shown)) * (index === 0 ? 0.5 : 0.3 / (tables.length - 1));
  const lines = [
    ...holding.tables.map(({ outline }, index) =>
      describeTable(names, index, outline, share(index), !whole),
    ),
    ...holding.documents.map(({ outline }) =>
      describeDocument(`d${numbers.documents[0]}`, outline),
    ),
    tables.length > 0 &&
      !whole &&
      'You have not seen the other rows. Answer with query_data, never from these few.',
  ]
    .filter(Boolean)
    .join('\n');
  return {
    text: whole ? withNote(shown, lines) : `${shown}\n\n${lines}`,
    held: { key, ...numbers, whole, tokens },
  };
}

const withLabel = (table: FoundTable) => ({ ...table, label: table.path.join('.') || undefined });
