import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from 'react';
import { useMessages } from '@/components/locale';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { IconButton } from './button';

type ModalProps = ComponentProps<'dialog'> & { onClose(): void };

/**
 * Every overlay is one of these. It is open while mounted, and the browser traps focus, handles
 * Escape and gives focus back.
 */
export function Modal({ className, onClose, ...props }: ModalProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does what a click outside does.
    <dialog
      ref={ref}
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
      onPointerDown={(event) => {
        pressedOutside.current = event.target === ref.current;
      }}
      // Closing any earlier than the click would hand that click to whatever lies underneath.
      onClick={(event) => pressedOutside.current && event.target === ref.current && onClose()}
      className={clsx('text-ink backdrop:bg-[rgb(10_11_16/0.45)]', className)}
      {...props}
    />
  );
}

interface ModalHeaderProps {
  title: string;
  closeLabel: string;
  onClose(): void;
}

export function ModalHeader({ title, closeLabel, onClose }: ModalHeaderProps) {
  return (
    <div className="flex shrink-0 items-center justify-between border-b py-2.5 pr-3 pl-5">
      <h2 className="font-semibold">{title}</h2>
      <IconButton label={closeLabel} onClick={onClose}>
        <X />
      </IconButton>
    </div>
  );
}

interface DialogProps {
  title: string;
  onClose(): void;
  footer?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, onClose, footer, children }: DialogProps) {
  const t = useMessages(commonMessages);
  return (
    <Modal
      aria-label={title}
      onClose={onClose}
      className="m-auto max-h-[calc(100dvh-2rem)] w-[min(36rem,100vw-1.5rem)] max-w-none animate-rise flex-col rounded-2xl border bg-surface shadow-float open:flex"
    >
      <ModalHeader title={title} closeLabel={t.close} onClose={onClose} />
      <div className="overflow-y-auto p-5">{children}</div>
      {footer && (
        <div className="flex shrink-0 flex-wrap justify-end gap-2 border-t px-5 py-3">{footer}</div>
      )}
    </Modal>
  );
}
