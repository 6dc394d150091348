import { useMemo } from 'react';
import { LiveJson } from '@/lib/stream/live-json';
import { JsonFields, JsonValue } from './json-value';

/** Any result as fields, a table or text, drawn by the same parts as the arguments. */
export function GenericResult({ output }: { output: unknown }) {
  // The space ends a bare number, which would otherwise look unfinished.
  const root = useMemo(() => new LiveJson().write(`${JSON.stringify(output)} `).root, [output]);
  return root?.kind === 'object' && root.entries.size > 0 ? (
    <JsonFields node={root} schema={{}} />
  ) : (
    <div className="text-sm leading-6">
      <JsonValue node={root} schema={{}} />
    </div>
  );
}
