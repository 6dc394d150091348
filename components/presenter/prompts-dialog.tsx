import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { toPrompts } from '@/lib/client/presenter/prepared-prompts';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';

interface PromptsDialogProps {
  prompts: string[];
  /** Closing it in any way keeps what was typed. */
  onDone(prompts: string[]): void;
}

export function PromptsDialog({ prompts, onDone }: PromptsDialogProps) {
  const t = useMessages(presenterMessages);
  const [text, setText] = useState(prompts.join('\n'));
  const close = () => onDone(toPrompts(text));
  const footer = (
    <Button variant="primary" onClick={close}>
      {t.done}
    </Button>
  );
  return (
    <Dialog title={t.prompts} onClose={close} footer={footer}>
      <textarea
        rows={8}
        aria-label={t.prompts}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="input block py-2 leading-6"
      />
      <p className="mt-2 text-muted text-xs leading-5">{t.promptsHint}</p>
    </Dialog>
  );
}
