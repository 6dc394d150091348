import { Scissors } from 'lucide-react';
import { use, useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { ObjectSource } from '@/components/table/object-source';
import { ProblemNote } from '@/components/ui/problem-note';
import { QuietNote } from '@/components/ui/quiet-note';
import { download } from '@/lib/client/browser/download';
import { LiveJson } from '@/lib/client/reply/live-json';
import type { Problem } from '@/lib/core/errors/app-error';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import { boundValue } from '@/lib/core/protocol/bound-value';
import type { ShownResult } from '@/lib/core/reply/shown-result';
import { JsonFields, JsonValue } from './json-value';

const MAX_VALUES = 600;
const MAX_CHARACTERS = 100_000;

/** Any value as fields or text, drawn by the same parts as the arguments. A huge one only begins. */
export function JsonResult({ output, held }: ShownResult) {
  const load = use(ObjectSource);
  const document = held?.isCut ? held.stored?.documents[0] : undefined;
  const [problem, setProblem] = useState<Problem>();
  const t = useMessages(cardMessages);
  const { root, isCut } = useMemo(() => {
    const { value, isCut } = boundValue(output, MAX_VALUES, MAX_CHARACTERS);
    // The space ends a bare number, which would otherwise look unfinished.
    return { root: new LiveJson().write(`${JSON.stringify(value)} `).root, isCut };
  }, [output]);

  async function save() {
    const isText = typeof output === 'string';
    let text = isText ? output : JSON.stringify(output, null, 2);
    if (document && load) {
      const json = (await load(document)).stream().pipeThrough(new DecompressionStream('gzip'));
      text = (await new Response(json).json()).pages[0];
    }
    download(
      `${t.result}.${isText ? 'txt' : 'json'}`,
      isText ? 'text/plain' : 'application/json',
      text,
    );
  }

  return (
    <>
      {root?.kind === 'object' && root.entries.size > 0 ? (
        <JsonFields node={root} schema={{}} />
      ) : (
        <div className="text-sm leading-6">
          <JsonValue node={root} schema={{}} />
        </div>
      )}
      {problem && <ProblemNote problem={problem} />}
      {(isCut || document) && (
        <QuietNote Icon={Scissors}>
          {t.onlyStart}{' '}
          <button
            type="button"
            className="text-accent underline"
            onClick={() => save().catch((error) => setProblem(error.problem))}
          >
            {t.downloadAll}
          </button>
        </QuietNote>
      )}
    </>
  );
}
