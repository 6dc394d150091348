import { X } from 'lucide-react';
import { useState } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { Modal } from '@/components/ui/dialog';
import { type Thread, toStored } from '@/lib/client/conversations/state/thread';
import { toRecording } from '@/lib/client/replay/recording';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { replayMessages } from '@/lib/core/i18n/messages/replay';
import { Player } from './player';

export default function ReplayDialog({ thread, onClose }: { thread: Thread; onClose(): void }) {
  const t = useMessages(replayMessages);
  const { close } = useMessages(commonMessages);
  const locale = useLocale();
  const [recording] = useState(() => toRecording(toStored(thread), locale));
  const closeButton = (
    <IconButton label={close} onClick={onClose}>
      <X />
    </IconButton>
  );
  return (
    <Modal
      aria-label={t.replay}
      onClose={onClose}
      className="h-dvh max-h-none w-full max-w-none bg-canvas open:flex"
    >
      <Player recording={recording} actions={closeButton} />
    </Modal>
  );
}
