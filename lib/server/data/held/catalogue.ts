import { capTokens, estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { PastTurn } from '@/lib/core/context/history';
import { shorten } from '@/lib/core/data/reading/notes';
import type { ConversationData } from './conversation-data';
import { listColumns } from './list-columns';

const HEAD =
  '[Note from the app] Earlier results are left out, but their tables and documents can still be used:';
const LOOK_UP =
  'To find others: SELECT name, origin, row_count FROM all_tables. For a table’s columns: DESCRIBE t1.';
const DESCRIBED =
  /\bTable (t\d+) .*? rows\. (?:Columns:|It has the columns of (t\d+))|\bDocument (d\d+) /g;

function originOf(data: ConversationData, name: string): string {
  const { name: source = 'an earlier result', input } = data.origins.get(name) ?? {};
  const label = data.tables.get(name)?.label;
  const from = input
    ? `${source} ${shorten(JSON.stringify(input), 120)}`
    : `file ${JSON.stringify(source)}`;
  return label && label !== 'rows' ? `${from}, ${label}` : from;
}

export function catalogueRows(data: ConversationData) {
  return [...data.tables].map(([name, table]) => ({
    name,
    origin: originOf(data, name),
    read_at: new Date(data.origins.get(name)?.time ?? Number.NaN).toJSON(),
    row_count: table?.rowCount,
    is_partial: Boolean(table?.partial),
    columns: table?.columns.map((column) => column.name).join(', '),
  }));
}

/** The names whose descriptions the model can still read. */
function findDescribed(visible: PastTurn[]): Set<string> {
  const texts = visible.flatMap(({ attachments, steps }) => [
    attachments?.description ?? '',
    ...steps.flatMap(({ calls }) => calls.map(({ result }) => result)),
  ]);
  const described = new Set<string>();
  for (const text of texts.filter((one) => !one.includes('[cut: '))) {
    for (const [, table, twin, document] of text.matchAll(DESCRIBED)) {
      if (!twin || described.has(twin)) described.add(table ?? document ?? '');
    }
  }
  return described;
}

/** What trimming has taken from the model's view: files first, then the newest results, with columns as room allows. */
export function writeCatalogue(
  data: ConversationData,
  visible: PastTurn[],
  tokens: number,
): string {
  const described = findDescribed(visible);
  const hidden = [...data.origins].filter(([name]) => !described.has(name)).reverse();
  if (hidden.length === 0) return '';
  const files = hidden.flatMap(([name, { input }]) => (input ? [] : name));
  const names = [...new Set([...files, ...hidden.map(([name]) => name)])];

  let room = tokens - estimateTokens(HEAD + LOOK_UP) - 20;
  function take(text: string): boolean {
    const size = estimateTokens(text) + 1;
    if (size > room) return false;
    room -= size;
    return true;
  }
  const lineOf = (name: string) => {
    const table = data.tables.get(name);
    const time = new Date(data.origins.get(name)?.time ?? Number.NaN).toJSON()?.slice(0, 16);
    const facts = [
      originOf(data, name),
      time && `read ${time}Z`,
      table && `${table.rowCount} rows`,
      table?.partial && 'partial',
    ];
    return `${name}: ${facts.filter(Boolean).join(', ')}.`;
  };
  const lines = new Map(
    files.map((name) => [name, lineOf(name)] as const).filter(([, line]) => take(line)),
  );

  const listed = new Map<string, string>();
  for (const name of names) {
    if (!lines.has(name) && !take(lineOf(name))) break;
    const table = data.tables.get(name);
    const schema = JSON.stringify(table?.columns);
    const twin = listed.get(schema);
    const share = Math.max(tokens / 4 / Math.max(1, files.length / 3), 60);
    const columns = table
      ? ` Columns: ${twin ? `as ${twin}` : listColumns(table, Math.min(share, room))}.`
      : '';
    const hasRoom = take(columns);
    if (hasRoom && !twin) listed.set(schema, name);
    lines.set(name, lineOf(name) + (hasRoom ? columns : ''));
  }
  return `${capTokens([HEAD, ...lines.values(), LOOK_UP].join('\n'), Math.max(tokens, 100))}\n\n`;
}
