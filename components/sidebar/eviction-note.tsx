import { Clock } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useMessages } from '@/components/locale';
import { QuietNote } from '@/components/ui/quiet-note';
import { useDeployment } from '@/components/use-chat';
import { browserMessages } from '@/lib/core/i18n/messages/browser';

/** WebKit clears a site after a week without a visit, unless it is on the Home Screen or persistent. */
async function isKept() {
  if ('standalone' in navigator && navigator.standalone) return true;
  return navigator.storage?.persisted?.().catch(() => false);
}

export default function EvictionNote() {
  const t = useMessages(browserMessages);
  const [evicted, setEvicted] = useState(false);
  useEffect(() => void isKept().then((kept) => setEvicted(!kept)), []);
  const { syncsHistory } = useDeployment();
  return (
    evicted &&
    !syncsHistory && (
      <div className="col-span-2 px-1.5 pb-1">
        <QuietNote Icon={Clock}>{t.evicted}</QuietNote>
      </div>
    )
  );
}
