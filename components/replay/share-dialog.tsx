import { Download, EyeOff, Paperclip, TriangleAlert } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { useBrand } from '@/components/providers';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { QuietNote } from '@/components/ui/quiet-note';
import { useDraft } from '@/components/ui/use-draft';
import { download } from '@/lib/client/browser/download';
import { toLines } from '@/lib/client/browser/to-lines';
import { branchThrough } from '@/lib/client/conversations/state/branches';
import { type Thread, toStored } from '@/lib/client/conversations/state/thread';
import { linkReach } from '@/lib/client/replay/link-reach';
import { writeOfflineFile } from '@/lib/client/replay/offline-file';
import { packRecording } from '@/lib/client/replay/pack-recording';
import { toRecording } from '@/lib/client/replay/recording';
import { redact } from '@/lib/client/replay/redact';
import { toShare } from '@/lib/client/replay/to-share';
import { fileKeys } from '@/lib/client/storage/records';
import type { AppError } from '@/lib/core/errors/app-error';
import { replayMessages } from '@/lib/core/i18n/messages/replay';
import { RedactField } from './redact-field';
import { SharePreview } from './share-preview';

/** Browsers take far longer links, but mail and chat apps cut them. */
const MAX_LINK_LENGTH = 16_000;

export default function ShareDialog({ thread, onClose }: { thread: Thread; onClose(): void }) {
  const t = useMessages(replayMessages);
  const brand = useBrand();
  const locale = useLocale();
  const [whole] = useState(() => toRecording(toStored(thread), locale));
  const [withReasoning, setWithReasoning] = useState(false);
  const [typed, setTyped] = useDraft(`${thread.conversation.id}:redact`);
  const applied = useDeferredValue(typed);
  const share = useMemo(() => toShare(whole, { reasoning: withReasoning }), [whole, withReasoning]);
  const values = useMemo(() => toLines(applied), [applied]);
  const { recording, missing } = useMemo(
    () => redact(share, values, whole),
    [share, values, whole],
  );
  const [made, setMade] = useState<{ of: unknown; packed: string }>();
  const [error, setError] = useState<AppError>();

  useEffect(() => {
    packRecording(recording).then((packed) => setMade({ of: recording, packed }), setError);
  }, [recording]);

  const packed = made?.of === recording && applied === typed ? made.packed : '';
  const link = packed && `${location.origin}/replay#${packed}`;
  const reach = linkReach(location.hostname);
  const hasFiles =
    fileKeys(
      branchThrough(thread.messages, thread.conversation.branchId).map(({ message }) => message),
    ).length > 0;
  const hasReasoning = whole.turns.some(({ events }) =>
    events.some(({ type }) => type === 'reasoning-delta'),
  );

  const saveFile = () => {
    setError(undefined);
    const save = (html: string) => download(`${recording.title}.html`, 'text/html', html);
    writeOfflineFile(packed, recording.title, brand).then(save, setError);
  };

  return (
    <Dialog title={t.shareTitle} onClose={onClose}>
      <div className="grid grid-cols-1 gap-5 text-sm">
        <section className="grid grid-cols-1 gap-2">
          <h3 className="font-medium">{t.included}</h3>
          <SharePreview recording={recording} edition={applied} />
          {hasReasoning && (
            <label className="flex items-center gap-2 py-1">
              <input
                type="checkbox"
                className="size-4"
                checked={withReasoning}
                onChange={({ target }) => setWithReasoning(target.checked)}
              />
              {t.includeReasoning}
            </label>
          )}
          {hasFiles && (
            <QuietNote Icon={Paperclip} warns>
              {t.filesLeftOut}
            </QuietNote>
          )}
          <QuietNote Icon={EyeOff}>{t.leftOut}</QuietNote>
        </section>

        <RedactField
          text={typed}
          found={values.length - missing.length}
          missing={missing}
          onChange={setTyped}
        />

        <section className="grid grid-cols-1 gap-2">
          <h3 className="font-medium">{t.link}</h3>
          {link.length <= MAX_LINK_LENGTH && (
            <div className="flex items-center gap-1.5">
              <input
                readOnly
                aria-label={t.link}
                value={link}
                onFocus={({ target }) => target.select()}
                className="input h-9 truncate font-mono"
              />
              <CopyButton label={t.copyLink} getText={() => link} />
            </div>
          )}
          {reach && link.length <= MAX_LINK_LENGTH && (
            <QuietNote Icon={TriangleAlert} warns>
              {t.reach[reach]}
            </QuietNote>
          )}
          <p className="text-muted text-xs leading-5">
            {link.length <= MAX_LINK_LENGTH ? t.linkHint : t.linkTooLong}
          </p>
        </section>

        <section className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <div className="flex-1 basis-56">
            <h3 className="font-medium">{t.file}</h3>
            <p className="mt-1 text-muted text-xs leading-5">{t.fileHint}</p>
          </div>
          <Button variant="primary" disabled={!packed} onClick={saveFile}>
            <Download />
            {t.downloadFile}
          </Button>
        </section>
        {error && <ProblemNote role="alert" problem={error.problem} />}
      </div>
    </Dialog>
  );
}
