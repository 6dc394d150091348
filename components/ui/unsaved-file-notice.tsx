import { FileText } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { useMessages } from '@/components/locale';
import { unsavedFile } from '@/lib/client/browser/download';
import { browserMessages } from '@/lib/core/i18n/messages/browser';
import { CopyButton } from './copy-button';
import { Dialog } from './dialog';

const TEXT_TYPE = /^text\/|[/+](json|yaml|xml)$/;

export default function UnsavedFileNotice() {
  const file = useStore(unsavedFile);
  return file && <UnsavedFileDialog file={file} />;
}

function UnsavedFileDialog({ file }: { file: File }) {
  const t = useMessages(browserMessages);
  // Read ahead, as a phone lets a page copy only during the tap itself.
  const [text, setText] = useState('');
  useEffect(() => {
    if (TEXT_TYPE.test(file.type)) file.text().then(setText, () => {});
  }, [file]);

  return (
    <Dialog title={t.cannotSave} onClose={() => unsavedFile.setState(null, true)}>
      <div className="space-y-3 text-sm text-soft leading-6">
        <p>{t.openInBrowser}</p>
        {text && (
          <>
            <p>{t.copyInstead}</p>
            <div className="flex items-center gap-2.5 rounded-xl border bg-sunken py-1 pr-1 pl-3">
              <FileText className="size-4 shrink-0 text-muted" />
              <span className="flex-1 truncate text-ink">{file.name}</span>
              <CopyButton getText={() => text} />
            </div>
          </>
        )}
      </div>
    </Dialog>
  );
}
