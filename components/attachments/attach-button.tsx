import { Paperclip } from 'lucide-react';
import { useRef } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { attachMessages } from '@/lib/core/i18n/messages/attach';

export function AttachButton({
  disabled,
  onPick,
}: {
  disabled: boolean;
  onPick(files: File[]): void;
}) {
  const t = useMessages(attachMessages);
  // iOS drops the choice if the input has been collected meanwhile.
  const picker = useRef<HTMLInputElement>(null);

  const pick = () => {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.addEventListener('change', () => onPick([...(input.files ?? [])]));
    picker.current = input;
    input.click();
  };

  return (
    <IconButton
      label={t.attach}
      disabled={disabled}
      onClick={pick}
      className="mb-2.5 size-9 rounded-xl pointer-coarse:mb-1.5"
    >
      <Paperclip />
    </IconButton>
  );
}
