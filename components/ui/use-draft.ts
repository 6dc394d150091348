import { useState } from 'react';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';

/** Text that outlasts its dialog, a reload and a new sign-in. */
export function useDraft(name: string) {
  const [text, setText] = useState(() => readDraft(name));
  function change(typed: string) {
    setText(typed);
    writeDraft(name, typed);
  }
  return [text, change] as const;
}
