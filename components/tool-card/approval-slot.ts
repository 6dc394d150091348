import { createContext, type ReactNode } from 'react';
import type { CallPart } from '@/lib/core/reply/reply';

/**
 * Draws the form for a call that waits for approval, or with `onClose` the one to edit and run it
 * again. A replay gives none, so nothing can be run.
 */
export const ApprovalSlot = createContext<
  ((call: CallPart, onClose?: () => void) => ReactNode) | undefined
>(undefined);

/** Gives what brings a table into view, if the conversation has one by that name. */
export const TableOpener = createContext<((name: string) => (() => void) | undefined) | undefined>(
  undefined,
);

/** The card's raw view is open. A form draws it, as only the form knows the edited values. */
export const ShowsRaw = createContext(false);
