import { useMessages } from '@/components/locale';
import { formatCost, formatCount } from '@/lib/core/i18n/format';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import type { UsageRow } from '@/lib/core/protocol/admin';
import { Who } from './who-and-when';

export function UsageTable({ rows }: { rows: UsageRow[] }) {
  const t = useMessages(adminMessages);
  const sum = (read: (row: UsageRow) => number) => rows.reduce((all, row) => all + read(row), 0);
  const unpriced = sum((row) => row.turns - row.pricedTurns);
  const isPriced = rows.some(({ costCny }) => costCny !== null);
  const totals = {
    people: formatCount(new Set(rows.map(({ visitor }) => visitor)).size),
    turns: formatCount(sum((row) => row.turns)),
    tokens: formatCount(sum((row) => row.inputTokens + row.outputTokens)),
    cost: isPriced ? formatCost(sum((row) => row.costCny ?? 0)) : '–',
  };

  return (
    <>
      <dl className="grid grid-cols-2 gap-4 p-4 sm:grid-cols-4 sm:p-5">
        {(['people', 'turns', 'tokens', 'cost'] as const).map((name) => (
          <div key={name}>
            <dt className="text-muted text-xs">{t[name]}</dt>
            <dd className="mt-1 font-semibold text-xl tabular-nums tracking-tight sm:text-2xl">
              {totals[name]}
            </dd>
          </div>
        ))}
      </dl>
      <table className="w-full text-right tabular-nums [&_tr>*]:py-2.5 [&_tr>*]:pr-4 [&_tr>:first-child]:pl-4 sm:[&_tr>*]:pr-5 sm:[&_tr>:first-child]:pl-5">
        <thead className="whitespace-nowrap bg-sunken text-muted text-xs">
          <tr className="*:font-medium">
            <th className="text-left">{t.person}</th>
            <th className="text-left max-sm:hidden">{t.model}</th>
            <th>{t.turns}</th>
            <th className="max-sm:hidden">{t.input}</th>
            <th className="max-sm:hidden">{t.output}</th>
            <th>{t.cost}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={`${row.visitor} ${row.model}`} className="border-t">
              <th scope="row" className="wrap-anywhere text-left font-medium">
                <Who {...row} />
                <span className="block font-normal text-muted text-xs sm:hidden">
                  {row.model} · {formatCount(row.inputTokens)} → {formatCount(row.outputTokens)}
                </span>
              </th>
              <td className="wrap-anywhere text-left font-mono text-soft text-xs max-sm:hidden">
                {row.model}
              </td>
              <td>{formatCount(row.turns)}</td>
              <td className="max-sm:hidden">{formatCount(row.inputTokens)}</td>
              <td className="max-sm:hidden">{formatCount(row.outputTokens)}</td>
              <td className="font-medium">
                {row.costCny === null ? '–' : formatCost(row.costCny)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {unpriced > 0 && (
        <p className="px-4 py-3 text-muted text-xs sm:px-5">{t.unpriced(unpriced)}</p>
      )}
    </>
  );
}
