/**
 * Blocks hold inline markdown as plain strings, so that a view can memoise on them. A block that
 * can grow without end lists its content as `parts`.
 */
export type Block =
  | { type: 'paragraph'; parts: string[] }
  | { type: 'code'; language: string; parts: string[] }
  | TableBlock
  | ListBlock
  | { type: 'heading'; depth: number; text: string }
  /** With a `summary`, it is folded under that. */
  | { type: 'quote'; blocks: Block[]; summary?: string }
  | { type: 'math'; tex: string }
  | { type: 'rule' };

export interface TableBlock {
  type: 'table';
  align: ('left' | 'center' | 'right' | null)[];
  header: string[];
  parts: string[][];
}

export interface ListBlock {
  type: 'list';
  /** Absent in a bulleted list. */
  start?: number;
  parts: ListItem[];
}

export interface ListItem {
  /** Absent unless the item is a task. */
  checked?: boolean;
  blocks: Block[];
}
