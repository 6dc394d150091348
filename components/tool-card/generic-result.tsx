import { useMemo } from 'react';
import { useMessages } from '@/components/locale';
import { LiveJson } from '@/lib/client/reply/live-json';
import { toolsMessages } from '@/lib/core/i18n/messages/tools';
import { splitImages } from '@/lib/core/protocol/result-images';
import { JsonFields, JsonValue } from './json-value';

export function GenericResult({ output }: { output: unknown }) {
  const t = useMessages(toolsMessages);
  const { images, rest } = useMemo(() => splitImages(output), [output]);
  if (images.length === 0) return <JsonResult output={output} />;
  return (
    <div className="grid grid-cols-1 gap-3">
      {rest !== undefined && <JsonResult output={rest} />}
      <div className="flex flex-wrap items-start gap-2">
        {[...new Set(images)].map((image, index) => (
          <img
            key={image}
            src={image}
            alt={t.image(index + 1)}
            className="max-h-96 max-w-full rounded-lg border bg-sunken p-1"
          />
        ))}
      </div>
    </div>
  );
}

/** Any value as fields, a table or text, drawn by the same parts as the arguments. */
function JsonResult({ output }: { output: unknown }) {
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
