import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { useStore } from 'zustand';
import { useChat } from '@/components/use-chat';
import {
  addFiles,
  draftFiles,
  forgetFiles,
  handOver,
  isReady,
  restoreFiles,
  toPart,
} from '@/lib/client/attachments/draft-files';
import { chatStore, currentThread } from '@/lib/client/conversations/state/chat-store';
import { NEW_CHAT } from '@/lib/client/storage/history-storage';

/** The files of the message that is being written, which may be dropped or pasted anywhere. */
export function useDraftFiles(enabled: boolean) {
  const owner = useChat((state) => currentThread(state)?.conversation.id ?? NEW_CHAT);
  const files = useStore(draftFiles, (drafts) => (enabled ? drafts.get(owner) : undefined)) ?? [];
  const add = (picked: File[]) => enabled && addFiles(owner, picked);
  const dragging = useDropAndPaste(add);

  useLayoutEffect(() => {
    if (enabled) restoreFiles(owner);
  }, [owner, enabled]);

  const parts = files.filter(isReady).map(toPart);
  const usable = files.filter(({ problem }) => !problem).length;
  return {
    owner,
    files,
    dragging,
    parts,
    usable,
    uploading: parts.length < usable,
    add,
    forget: () => forgetFiles(owner),
    sent: () => handOver(owner, chatStore.getState().currentId ?? owner),
  };
}

/** True while files are held over the page. */
function useDropAndPaste(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const take = useEffectEvent((files: FileList) => onFiles([...files]));

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let over: EventTarget | null = null;

    const onDrag = (event: DragEvent) => {
      const { type, target, dataTransfer } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      // The next element is entered before the last is left, unless the pointer has left the page.
      if (type === 'dragleave' && target !== over) return;
      over = type === 'dragenter' || type === 'dragover' ? target : null;
      setDragging(over !== null);
      if (type === 'drop') take(dataTransfer.files);
    };
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { signal });
    }

    const onPaste = (event: ClipboardEvent) => {
      const { clipboardData: data, target } = event;
      if (!data?.files.length) return;
      // A spreadsheet or word processor copies a picture of its text as well.
      if (data.getData('text/html') && data.getData('text/plain').trim()) return;
      if ((target as Element).closest('dialog, input, textarea:not([name="message"])')) return;
      event.preventDefault();
      take(data.files);
    };
    document.addEventListener('paste', onPaste, { signal });
    return () => listening.abort();
  }, []);

  return dragging;
}
