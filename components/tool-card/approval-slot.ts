import { createContext, type ReactNode } from 'react';
import type { CallPart } from '@/lib/core/reply/reply';

/** Draws the form for a call that waits for approval. A replay gives none, so nothing can be approved. */
export const ApprovalSlot = createContext<((call: CallPart) => ReactNode) | undefined>(undefined);

/** The card's raw view is open. A form draws it, as only the form knows the edited values. */
export const ShowsRaw = createContext(false);
