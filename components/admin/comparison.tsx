import { useMessages } from '@/components/locale';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import type { AuditEntry } from '@/lib/core/protocol/admin';

const CELL = 'px-3 py-1.5 text-left align-top';

/** What was proposed beside what was approved, a value to a line. */
export function Comparison(entry: Pick<AuditEntry, 'proposed' | 'approved'>) {
  const t = useMessages(adminMessages);
  const sides = (['proposed', 'approved'] as const).flatMap((name) => {
    const json = entry[name];
    return json ? { name, values: new Map(leavesOf(JSON.parse(json), '')) } : [];
  });
  const paths = [...new Set(sides.flatMap(({ values }) => [...values.keys()]))];
  if (paths.length === 0) return <p className="text-muted">{t.noArguments}</p>;

  return (
    <div className="overflow-hidden rounded-xl border bg-surface">
      <table className="wrap-anywhere w-full table-fixed text-xs leading-5">
        <thead className="text-muted">
          <tr className="*:font-medium">
            <th className={`${CELL} w-[28%]`}>{t.argument}</th>
            {sides.map(({ name }) => (
              <th key={name} className={CELL}>
                {t[name]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="font-mono">
          {paths.map((path) => {
            const cells = sides.map(({ name, values }) => ({ name, text: values.get(path) }));
            const changed = cells[0]?.text !== cells.at(-1)?.text;
            return (
              <tr key={path} className={changed ? 'border-t bg-accent-wash' : 'border-t'}>
                <th scope="row" className={`${CELL} font-normal text-soft`}>
                  {path}
                </th>
                {cells.map(({ name, text }) => (
                  <td key={name} className={`${CELL} whitespace-pre-wrap`}>
                    {text === undefined ? (
                      '–'
                    ) : !changed ? (
                      text
                    ) : name === 'proposed' ? (
                      <del className="text-soft">{text}</del>
                    ) : (
                      <ins className="font-semibold text-accent no-underline">{text}</ins>
                    )}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

/** As JSON, so that 5 and "5" differ. An odd key is quoted, so that it can't pass for a path. */
function leavesOf(value: unknown, path: string): [path: string, json: string][] {
  const entries = typeof value === 'object' && value ? Object.entries(value) : [];
  if (entries.length === 0) return path ? [[path, JSON.stringify(value)]] : [];
  return entries.flatMap(([key, inner]) => {
    if (Array.isArray(value)) return leavesOf(inner, `${path}[${key}]`);
    const name = /^[^.["]+$/.test(key) ? key : JSON.stringify(key);
    return leavesOf(inner, path ? `${path}.${name}` : name);
  });
}
