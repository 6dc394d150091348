export interface MarkdownProps {
  text: string;
  /** More text may follow. */
  streaming: boolean;
}

export function Markdown({ text }: MarkdownProps) {
  return <p className="whitespace-pre-wrap">{text}</p>;
}
