import { Info } from 'lucide-react';
import { useEffect, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { GateFrame } from '@/components/gate/gate-frame';
import { useMessages } from '@/components/locale';
import { useBrand } from '@/components/providers';
import { LanguageSwitch } from '@/components/ui/language-switch';
import { ProblemNote } from '@/components/ui/problem-note';
import type { Recording } from '@/lib/client/replay/recording';
import { unpackRecording } from '@/lib/client/replay/unpack-recording';
import { AppError } from '@/lib/core/errors/app-error';
import { replayError } from '@/lib/core/errors/replay';
import { replayMessages } from '@/lib/core/i18n/messages/replay';
import { Player } from './player';

/** A replay that came from someone else, in a link or a file. */
export function SharedReplay({ packed }: { packed: string }) {
  const t = useMessages(replayMessages);
  const { name } = useBrand();
  const [result, setResult] = useState<Recording | AppError>();
  useEffect(() => {
    unpackRecording(packed).then(setResult, setResult);
  }, [packed]);

  if (!result) return null;
  const refusal = ({ problem }: AppError) => (
    <GateFrame title={t.cannotPlay}>
      <ProblemNote role="alert" problem={problem} className="mt-4" />
    </GateFrame>
  );
  if (result instanceof AppError) return refusal(result);
  const origin = (
    <p className="flex justify-center gap-2 border-y bg-sunken px-4 py-2 text-soft text-xs leading-5">
      <Info className="mt-0.5 size-4 shrink-0 text-muted" />
      {t.supplied}
    </p>
  );
  return (
    <ErrorBoundary fallback={refusal(replayError('replay-damaged'))}>
      <main className="fixed inset-0 flex">
        <Player
          recording={result}
          notice={origin}
          actions={
            <>
              <span className="font-semibold text-sm max-md:hidden">{name}</span>
              <LanguageSwitch />
            </>
          }
        />
      </main>
    </ErrorBoundary>
  );
}
