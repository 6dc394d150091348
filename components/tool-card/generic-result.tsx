import { EyeOff } from 'lucide-react';
import { lazy, Suspense, useMemo } from 'react';
import { useMessages } from '@/components/locale';
import { QuietNote } from '@/components/ui/quiet-note';
import { toolsMessages } from '@/lib/core/i18n/messages/tools';
import { splitImages } from '@/lib/core/protocol/result-images';
import { countRows, type ShownResult } from '@/lib/core/reply/shown-result';
import { JsonResult } from './json-result';

const TabularResult = lazy(() => import('./tabular-result'));

export function GenericResult({ output, held }: ShownResult) {
  const t = useMessages(toolsMessages);
  const { images, rest } = useMemo(() => splitImages(output), [output]);
  const hasTables = useMemo(() => countRows({ output, held }) !== undefined, [output, held]);
  return (
    <div className="grid grid-cols-1 gap-2.5">
      {hasTables ? (
        <Suspense fallback={<div className="h-16" />}>
          <TabularResult output={output} held={held} />
        </Suspense>
      ) : (
        (rest !== undefined || images.length === 0) && <JsonResult output={rest} held={held} />
      )}
      {images.length > 0 && (
        <>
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
          <QuietNote Icon={EyeOff}>{t.imagesUnseen}</QuietNote>
        </>
      )}
    </div>
  );
}
