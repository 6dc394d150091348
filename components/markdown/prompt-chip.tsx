import { ArrowUpRight } from 'lucide-react';
import { use } from 'react';
import { AskContext } from './reply-scope';

/** A model wrote `text`, so a click sends just what can be read, with no invisible characters. */
export function PromptChip({ text }: { text: string }) {
  const ask = use(AskContext);
  const prompt = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (!prompt) return null;
  return (
    // Not `disabled`, which would drop the focus of the chip that was just pressed.
    <button
      type="button"
      className="markdown-prompt"
      aria-disabled={!ask}
      onClick={() => ask?.(prompt)}
    >
      {prompt}
      <ArrowUpRight aria-hidden />
    </button>
  );
}
