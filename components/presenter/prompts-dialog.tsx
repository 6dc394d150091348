import { Pin as PinIcon } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { toLines } from '@/lib/client/browser/to-lines';
import type { Kit } from '@/lib/client/presenter/kit-file';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { textOf } from '@/lib/core/reply/reply';
import { KitTransfer } from './kit-transfer';
import type { Pin } from './use-rehearsals';

interface PromptsDialogProps {
  kit: Kit;
  onPin: Pin;
  /** Leaving the field or closing the dialog in any way keeps what was typed. */
  onPrompts(prompts: string[]): void;
  onInstalled(kit: Kit): void;
  onClose(): void;
}

export function PromptsDialog({ kit, onPin, onPrompts, onInstalled, onClose }: PromptsDialogProps) {
  const t = useMessages(presenterMessages);
  const [text, setText] = useState(kit.prompts.join('\n'));
  const prompts = toLines(text);
  const close = () => {
    onPrompts(prompts);
    onClose();
  };
  const footer = (
    <Button variant="primary" onClick={close}>
      {t.done}
    </Button>
  );
  return (
    <Dialog title={t.prompts} onClose={close} footer={footer}>
      <div className="grid grid-cols-1 gap-4 text-sm">
        <div>
          <textarea
            rows={5}
            aria-label={t.prompts}
            value={text}
            onChange={({ target }) => setText(target.value)}
            onBlur={() => onPrompts(prompts)}
            className="input block py-2 leading-6"
          />
          <p className="mt-2 text-muted text-xs leading-5">{t.promptsHint}</p>
        </div>
        <ul className="divide-y rounded-xl border empty:hidden">
          {prompts.map((prompt) => {
            const rehearsal = kit.rehearsals.get(prompt);
            if (!rehearsal) return null;
            const { pinned = false, events } = rehearsal;
            return (
              <li key={prompt} className="flex items-center gap-2 py-1.5 pr-1.5 pl-3">
                <p className="min-w-0 flex-1 *:block *:truncate">
                  <span>{prompt}</span>
                  <span className="text-muted text-xs">
                    {textOf(foldEvents(events)).slice(0, 200).replaceAll('**', '')}
                  </span>
                </p>
                <IconButton
                  label={t.pinRecording}
                  aria-pressed={pinned}
                  onClick={() => onPin(prompt, pinned ? undefined : rehearsal)}
                >
                  <PinIcon className={pinned ? 'fill-current text-accent' : ''} />
                </IconButton>
              </li>
            );
          })}
        </ul>
        <KitTransfer kit={{ ...kit, prompts }} onInstalled={onInstalled} />
      </div>
    </Dialog>
  );
}
