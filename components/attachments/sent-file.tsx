import { type ComponentProps, useEffect, useState } from 'react';
import { addFiles } from '@/lib/client/attachments/draft-files';
import { findFile } from '@/lib/client/storage/files';
import type { StoredFile } from '@/lib/client/storage/records';
import { fileKey } from '@/lib/client/storage/records';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';
import { FileChip } from './file-chip';

type SentFileProps = ComponentProps<typeof FileChip> & {
  conversationId: string;
  file: AttachedFile;
};

export default function SentFile({ conversationId, file, ...props }: SentFileProps) {
  const key = fileKey(file);
  const [stored, setStored] = useState<StoredFile>();
  useEffect(() => {
    void findFile(conversationId, key).then(setStored);
  }, [conversationId, key]);
  return (
    <FileChip
      file={{ ...file, ...stored }}
      correcting={{
        isSent: true,
        onCorrected: (corrected) => addFiles(conversationId, [corrected]),
      }}
      {...props}
    />
  );
}
