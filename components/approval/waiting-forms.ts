import { useEffect } from 'react';
import type { Approved } from '@/lib/client/conversations/sending/decide';

/** By call: gives what its form shows, or marks what is wrong with that and gives nothing. */
export const waitingForms = new Map<string, () => Approved | undefined>();

export function useWaitingForm(callId: string, read: () => Approved | undefined) {
  useEffect(() => {
    waitingForms.set(callId, read);
    return () => void waitingForms.delete(callId);
  });
}
