import { clsx } from 'clsx';
import { FileText, Image, Info, Table2, X } from 'lucide-react';
import { lazy, useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { OnDemand } from '@/components/ui/on-demand';
import { isImage } from '@/lib/client/attachments/check-file';
import { notesOn, summarize } from '@/lib/client/attachments/summarize';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';
import { BlobImage } from './blob-image';
import type { Correcting, ShownFile } from './preview-dialog';

const PreviewDialog = lazy(() => import('./preview-dialog'));

const SHOWN_NOTES = 3;

interface FileChipProps {
  file: ShownFile;
  /** In place of its summary, while it can't be opened. */
  status?: string;
  progress?: number;
  showsNotes?: boolean;
  onRemove?(): void;
  correcting?: Correcting;
  /** Its preview opens as soon as there is one. */
  startsOpen?: boolean;
  className?: string;
}

export function FileChip({
  file,
  status,
  progress,
  showsNotes,
  onRemove,
  correcting,
  startsOpen = false,
  className,
}: FileChipProps) {
  const t = useMessages(attachmentMessages);
  const locale = useLocale();
  const [open, setOpen] = useState(startsOpen);
  function onCorrected(corrected: File) {
    setOpen(false);
    correcting?.onCorrected(corrected);
  }
  const close = () => setOpen(false);
  const notes = showsNotes && file.preview ? notesOn(file.preview, locale) : [];

  return (
    <li
      data-file={file.filename}
      className={clsx(
        'relative flex min-w-0 items-start overflow-hidden rounded-xl border bg-sunken transition-colors has-[>:first-child:enabled:hover]:border-accent/45',
        notes.length > 0 && 'col-span-full',
        className,
      )}
    >
      <button
        type="button"
        disabled={status !== undefined}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className="flex min-w-0 flex-1 gap-2.5 self-stretch rounded-xl p-2 text-left -outline-offset-2"
      >
        <Thumbnail {...file} />
        <span className="grid min-w-0 flex-1 grid-cols-1 content-start text-xs leading-4">
          <span className="truncate font-medium text-sm leading-5">{file.filename}</span>
          <span className="truncate text-muted tabular-nums">
            {status ?? summarize(file, locale)}
          </span>
          {notes.slice(0, SHOWN_NOTES).map((note) => (
            <span key={note} className="mt-1 flex gap-1 text-warn">
              <Info className="mt-0.5 size-3 shrink-0" />
              <span className="wrap-anywhere line-clamp-2">{note}</span>
            </span>
          ))}
          {notes.length > SHOWN_NOTES && (
            <span className="mt-1 pl-4 text-warn">{t.more(notes.length - SHOWN_NOTES)}</span>
          )}
        </span>
      </button>
      {onRemove && (
        <IconButton label={t.remove(file.filename)} onClick={onRemove} className="m-1 ml-0">
          <X />
        </IconButton>
      )}
      {progress !== undefined && (
        <div
          role="progressbar"
          aria-label={file.filename}
          aria-valuenow={Math.floor(progress * 100)}
          style={{ scale: `${progress} 1` }}
          className={clsx(
            'absolute inset-x-0 bottom-0 h-0.5 origin-left bg-accent transition-transform',
            progress === 1 && 'animate-pulse',
          )}
        />
      )}
      {open && status === undefined && (
        <OnDemand onClose={close}>
          <PreviewDialog
            file={file}
            correcting={correcting && { ...correcting, onCorrected }}
            onClose={close}
          />
        </OnDemand>
      )}
    </li>
  );
}

function Thumbnail(file: ShownFile) {
  const { blob, preview, filename } = file;
  if (blob && isImage(file)) {
    return (
      <BlobImage blob={blob} alt="" className="size-9 shrink-0 rounded-lg border object-cover" />
    );
  }
  const isTable = preview
    ? preview.tables.length > 0 && preview.documents.length === 0
    : /\.(csv|tsv|xlsx)$/i.test(filename);
  const Icon = isTable ? Table2 : isImage(file) ? Image : FileText;
  return (
    <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent-wash text-accent">
      <Icon className="size-4.5" />
    </span>
  );
}
