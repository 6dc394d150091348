/** `kind` names a colour, such as `keyword`. Text without one keeps the plain colour. */
export type CodeToken = [text: string, kind?: string];

export type HighlightRequest =
  /** `lines` replace all of the block's lines from line `from` on. */
  | { type: 'highlight'; block: number; language: string; from: number; lines: string[] }
  | { type: 'forget'; block: number };

export interface HighlightReply {
  block: number;
  /** Absent if the language is unknown or could not be loaded. */
  lines?: CodeToken[][];
}
