import { Scissors } from 'lucide-react';
import { useMemo } from 'react';
import { useMessages } from '@/components/locale';
import { QuietNote } from '@/components/ui/quiet-note';
import { download } from '@/lib/client/browser/download';
import { LiveJson } from '@/lib/client/reply/live-json';
import { boundValue } from '@/lib/client/table/bound-value';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { JsonFields, JsonValue } from './json-value';

const MAX_VALUES = 600;
const MAX_CHARACTERS = 100_000;

/** Any value as fields or text, drawn by the same parts as the arguments. A huge one only begins. */
export function JsonResult({ output }: { output: unknown }) {
  const t = useMessages(cardMessages);
  const { root, isCut } = useMemo(() => {
    const { value, isCut } = boundValue(output, MAX_VALUES, MAX_CHARACTERS);
    // The space ends a bare number, which would otherwise look unfinished.
    return { root: new LiveJson().write(`${JSON.stringify(value)} `).root, isCut };
  }, [output]);

  const save = () =>
    typeof output === 'string'
      ? download(`${t.result}.txt`, 'text/plain', output)
      : download(`${t.result}.json`, 'application/json', JSON.stringify(output, null, 2));

  return (
    <>
      {root?.kind === 'object' && root.entries.size > 0 ? (
        <JsonFields node={root} schema={{}} />
      ) : (
        <div className="text-sm leading-6">
          <JsonValue node={root} schema={{}} />
        </div>
      )}
      {isCut && (
        <QuietNote Icon={Scissors}>
          {t.onlyStart}{' '}
          <button type="button" className="text-accent underline" onClick={save}>
            {t.downloadAll}
          </button>
        </QuietNote>
      )}
    </>
  );
}
