import copy from 'copy-to-clipboard';
import { Check, Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useMessages } from '@/components/locale';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { IconButton } from './button';

interface CopyButtonProps {
  /** Read on click, so that streaming text doesn't re-render the button. */
  getText(): string;
  label?: string;
  className?: string;
}

export function CopyButton({ getText, label, className }: CopyButtonProps) {
  const t = useMessages(commonMessages);
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <IconButton
      label={copied ? t.copied : (label ?? t.copy)}
      className={className}
      onClick={async () => setCopied(await copy(getText()))}
    >
      {copied ? <Check className="text-good" /> : <Copy />}
    </IconButton>
  );
}
