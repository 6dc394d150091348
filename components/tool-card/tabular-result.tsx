import { useMemo } from 'react';
import { ResultTable } from '@/components/table/result-table';
import { useTables } from '@/components/table/use-tables';
import type { FoundTable } from '@/lib/core/data/reading/find-tables';
import { replaceTables } from '@/lib/core/data/reading/find-tables';
import { isObject } from '@/lib/core/json/parse-json';
import { splitImages } from '@/lib/core/protocol/result-images';
import type { ShownResult } from '@/lib/core/reply/shown-result';
import { JsonResult } from './json-result';

/** A wrapper with no more than this is an envelope, such as `{code, msg, total}`. */
const MAX_ENVELOPE_FIELDS = 8;
const MAX_ENVELOPE_TEXT = 40;

/** A result's tables at full width, and whatever they were wrapped in. */
export default function TabularResult({ output, held }: ShownResult) {
  const tables = useTables({ output, held });
  const fields = useMemo(() => {
    const found = tables.map(({ table }) => table);
    return fieldsAround(output, found);
  }, [output, tables]);
  if (tables.length === 0) return <JsonResult output={splitImages(output).rest} held={held} />;

  const isEnvelope =
    fields.length <= MAX_ENVELOPE_FIELDS &&
    fields.every(([, value]) => !Array.isArray(value) && `${value}`.length <= MAX_ENVELOPE_TEXT);
  return (
    <>
      {!isEnvelope && <JsonResult output={Object.fromEntries(fields)} held={held} />}
      {tables.map(({ path, ...found }) => (
        <ResultTable key={path} {...found} title={path} />
      ))}
      {isEnvelope && fields.length > 0 && (
        <dl className="flex flex-wrap gap-x-4 text-xs leading-5">
          {fields.map(([key, value]) => (
            <div key={key} className="wrap-anywhere flex gap-1.5">
              <dt className="text-muted">{key}</dt>
              <dd className="font-medium tabular-nums">{`${value}`}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}

/** Every other value, under its dotted path. */
function fieldsAround(output: unknown, tables: FoundTable[]): [string, unknown][] {
  const TABLE = Symbol();
  function list(value: unknown, path: string[]): [string, unknown][] {
    if (value === TABLE || value === undefined) return [];
    if (!isObject(value)) return [[path.join('.'), value]];
    const isGrid = Array.isArray(value.columns) && Object.values(value).includes(TABLE);
    return Object.entries(value).flatMap(([key, child]) =>
      isGrid && key === 'columns' ? [] : list(child, [...path, key]),
    );
  }
  return list(splitImages(replaceTables(output, tables, () => TABLE)).rest, []);
}
