import { Download } from 'lucide-react';
import { createPortal } from 'react-dom';
import { useLocale, useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notes } from '@/components/ui/notes';
import { ProblemNote } from '@/components/ui/problem-note';
import { useAsked } from '@/components/ui/use-asked';
import { useDeployment } from '@/components/use-chat';
import { attachError } from '@/lib/client/attachments/attach-error';
import { readWholeTable, type Upload, uploadFile } from '@/lib/client/attachments/post-file';
import { summarize } from '@/lib/client/attachments/summarize';
import { download } from '@/lib/client/browser/download';
import type { StoredFile } from '@/lib/client/storage/records';
import { decodeTable } from '@/lib/client/table/in-worker';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';
import type { Correction } from '@/lib/core/protocol/corrections';
import {
  MAX_CORRECTIONS_BYTES,
  readCorrections,
  withCorrections,
} from '@/lib/core/protocol/corrections';
import type { DocumentPreview, FilePreview } from '@/lib/core/protocol/file-preview';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';
import { BlobImage } from './blob-image';
import { TableSection } from './table-section';

export type ShownFile = Omit<AttachedFile, 'type' | 'url'> & Partial<StoredFile>;

export interface Correcting {
  /** The file has been sent, so the corrected one goes with the next message. */
  isSent: boolean;
  onCorrected(file: File): void;
}

interface PreviewDialogProps {
  file: ShownFile;
  correcting?: Correcting;
  onClose(): void;
}

async function unwrap(blob: Blob) {
  const { corrections, offset } = readCorrections(
    new Uint8Array(await blob.slice(0, MAX_CORRECTIONS_BYTES).arrayBuffer()),
  );
  return { corrections, original: blob.slice(offset) };
}

export default function PreviewDialog({ file, correcting, onClose }: PreviewDialogProps) {
  const t = useMessages(attachmentMessages);
  const { filename, mediaType, blob } = file;
  const save = blob && (
    <Button onClick={async () => download(filename, mediaType, (await unwrap(blob)).original)}>
      <Download />
      {t.download}
    </Button>
  );
  // Outside the message's form, which Enter in a table's filter would send.
  return createPortal(
    <div
      className={file.preview?.tables.length === 0 ? undefined : '*:w-[min(60rem,100vw-1.5rem)]!'}
    >
      <Dialog title={filename} onClose={onClose} footer={save}>
        {blob ? (
          <FileContents {...file} blob={blob} correcting={correcting} />
        ) : (
          <ProblemNote problem={attachError('attachment-gone').problem} />
        )}
      </Dialog>
    </div>,
    document.body,
  );
}

function FileContents({
  preview: stored,
  correcting,
  ...file
}: Upload & { preview?: FilePreview; correcting?: Correcting }) {
  const { answer: unwrapped } = useAsked(true, () => unwrap(file.blob));
  // A preview from before format 3 has nothing to correct by.
  const kept =
    /json/i.test(file.filename) || stored?.tables.every(({ layout }) => layout)
      ? stored
      : undefined;
  function correct(id: string, correction?: Correction) {
    const { [id]: _, ...others } = unwrapped?.corrections ?? {};
    const blob = withCorrections(
      unwrapped?.original ?? file.blob,
      correction ? { ...others, [id]: correction } : others,
    );
    correcting?.onCorrected(new File([blob], file.filename, { type: file.mediaType }));
  }
  const t = useMessages(attachmentMessages);
  const { maxRequestBytes } = useDeployment();
  const { answer, problem } = useAsked(!kept, (signal) =>
    uploadFile(file, { maxRequestBytes, signal }),
  );
  const preview = answer?.preview ?? stored;
  if (problem && !preview) return <ProblemNote role="alert" problem={problem} />;
  if (!preview)
    return (
      <p role="status" className="animate-pulse text-muted text-sm">
        {t.reading}
      </p>
    );
  return (
    <div className="grid grid-cols-1 gap-8">
      {preview.image && (
        <BlobImage blob={file.blob} alt={file.filename} className="mx-auto max-w-full rounded-lg" />
      )}
      {preview.documents.map((document) => (
        <DocumentSection key={document.characters} document={document} size={file.blob.size} />
      ))}
      {[...preview.tables.entries()].map(([index, table]) => (
        <TableSection
          key={index}
          table={table}
          title={table.label ?? file.filename}
          correcting={
            correcting &&
            unwrapped && {
              isSent: correcting.isSent,
              start: unwrapped.corrections[table.layout?.id ?? ''],
              onApply: (correction) => correct(table.layout?.id ?? '', correction),
            }
          }
          readWhole={async (signal) =>
            decodeTable(await readWholeTable(file, index, { maxRequestBytes, signal }))
          }
        />
      ))}
    </div>
  );
}

function DocumentSection({ document, size }: { document: DocumentPreview; size: number }) {
  const t = useMessages(attachmentMessages);
  const locale = useLocale();
  return (
    <section className="grid grid-cols-1 gap-3 text-sm">
      <p className="text-muted tabular-nums">
        {summarize({ size, preview: { tables: [], documents: [document] } }, locale)}
      </p>
      <Notes notes={document.notes} />
      <h3 className="font-medium">{t.begins}</h3>
      <blockquote className="wrap-anywhere whitespace-pre-wrap rounded-xl border bg-sunken px-4 py-3 text-soft leading-6">
        {document.firstLines.join('\n')}
      </blockquote>
    </section>
  );
}
