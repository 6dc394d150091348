import { Upload } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useMessages } from '@/components/locale';
import { useChat, useDeployment } from '@/components/use-chat';
import { type FileRules, fileLimits, toMegabytes } from '@/lib/client/attachments/check-file';
import type { DraftFile } from '@/lib/client/attachments/draft-files';
import { addFiles, filesOf } from '@/lib/client/attachments/draft-files';
import { prepareFile, removeFile } from '@/lib/client/attachments/prepare-file';
import { currentSettings, getThread } from '@/lib/client/conversations/state/chat-store';
import { fileKeys } from '@/lib/client/storage/records';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';
import { chosenModel } from '@/lib/core/protocol/deployment';
import { FileChip } from './file-chip';
import { RefusedFile } from './refused-file';

interface FileTrayProps {
  owner: string;
  files: DraftFile[];
  dragging: boolean;
  /** The message goes as soon as its files are read. */
  awaited: boolean;
  onRemoved(): void;
}

/** The files of the message that is being written. It starts the upload of each new one. */
export default function FileTray({ owner, files, dragging, awaited, onRemoved }: FileTrayProps) {
  const t = useMessages(attachmentMessages);
  const deployment = useDeployment();
  const { takesImages } = chosenModel(deployment, useChat(currentSettings));
  const rules = { ...deployment, takesImages };

  useEffect(() => {
    for (const { id, work } of files) if (!work) void prepareFile(owner, id, rules);
  });

  const usable = files.filter(({ problem }) => !problem);
  const remove = (file: DraftFile) => {
    removeFile(owner, file, fileKeys(getThread(owner)?.messages ?? []));
    onRemoved();
  };
  const [correctedId, setCorrectedId] = useState<string>();
  function replace(file: DraftFile, corrected: File) {
    removeFile(owner, file, fileKeys(getThread(owner)?.messages ?? []));
    addFiles(owner, [corrected]);
    setCorrectedId(filesOf(owner).at(-1)?.id);
  }
  const status = ({ preview, progress = 0 }: DraftFile) => {
    if (preview) return undefined;
    return progress < 1 ? t.uploading(Math.floor(progress * 100)) : t.reading;
  };

  return (
    <>
      {dragging && <DropHint {...rules} />}
      {files.length > 0 && (
        <div className="w-full pt-2.5 pointer-coarse:pt-1.5">
          <ul
            aria-label={t.files}
            className="grid max-h-[40dvh] grid-flow-dense auto-rows-max grid-cols-1 gap-2 overflow-y-auto sm:grid-cols-2"
          >
            {files.map(
              (file) =>
                file.problem && (
                  <RefusedFile
                    key={file.id}
                    name={file.filename}
                    problem={file.problem}
                    onRetry={() => prepareFile(owner, file.id, rules)}
                    onRemove={() => remove(file)}
                  />
                ),
            )}
            {usable.map((file) => (
              <FileChip
                key={file.id}
                file={file}
                status={status(file)}
                progress={file.preview ? undefined : (file.progress ?? 0)}
                showsNotes
                startsOpen={file.id === correctedId}
                correcting={{ isSent: false, onCorrected: (corrected) => replace(file, corrected) }}
                onRemove={() => remove(file)}
              />
            ))}
          </ul>
          <p role="status" className="px-1 text-muted text-xs not-empty:pt-2">
            {awaited ? t.awaited : usable.length > 1 && t.count(usable.length)}
          </p>
        </div>
      )}
    </>
  );
}

function DropHint(rules: FileRules) {
  const t = useMessages(attachmentMessages);
  return (
    <div className="pointer-events-none fixed inset-0 z-50 grid bg-canvas/90 p-3 backdrop-blur-xs">
      <div className="grid animate-rise place-content-center justify-items-center gap-1 rounded-2xl border-2 border-accent/60 border-dashed p-6 text-center">
        <span className="mb-3 grid size-14 place-items-center rounded-2xl bg-accent-wash text-accent">
          <Upload />
        </span>
        <p className="font-semibold text-xl">{t.drop}</p>
        <p className="text-muted text-sm">
          {t.kinds(rules.takesImages, toMegabytes(fileLimits(rules).each))}
        </p>
      </div>
    </div>
  );
}
