import { createContext, type ReactNode } from 'react';
import type { Reply } from '@/lib/core/reply/reply';

export const AskContext = createContext<((prompt: string) => void) | undefined>(undefined);
/** The text in which the reply broke off, if it did. */
export const CutTextContext = createContext<string | undefined>(undefined);

/** Marks the figures in a finished run of text. A table's cell comes with its heading and its row. */
export type MarkFigures = (nodes: ReactNode, cell?: { heading: string; row: string }) => ReactNode;
export const FiguresContext = createContext<MarkFigures | undefined>(undefined);

interface ReplyScopeProps {
  reply: Reply;
  /** Sends a prompt that the reply offers. Without it, or until the reply ends, chips are inert. */
  ask?(prompt: string): void;
  children: ReactNode;
}

/** What Markdown needs to know about the reply that it is part of. */
export function ReplyScope({ reply: { status, parts }, ask, children }: ReplyScopeProps) {
  const last = parts.at(-1);
  const brokeOff = status !== 'streaming' && status !== 'done' && last?.kind === 'text';
  return (
    <AskContext value={status === 'streaming' ? undefined : ask}>
      <CutTextContext value={brokeOff ? last.text : undefined}>{children}</CutTextContext>
    </AskContext>
  );
}
