import type { Label } from '@/lib/core/i18n/locale';

/** The part of JSON Schema that a card is drawn from, plus labels that the model never sees. */
export interface FieldSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  properties?: Record<string, FieldSchema>;
  required?: string[];
  items?: FieldSchema;
  enum?: unknown[];
  anyOf?: FieldSchema[];
  oneOf?: FieldSchema[];
  format?: string;
  label?: Label;
  /** Labels for the values of `enum`. */
  optionLabels?: Record<string, Label>;
  [keyword: string]: unknown;
}

/** What the browser knows about a tool. */
export interface ToolSpec {
  name: string;
  title: Label;
  schema: FieldSchema;
  /** Lets the page fetch the approval form while the arguments are still being written. */
  asksFirst?: boolean;
  /** A person may run it again with other arguments, and a report may hold it. */
  readOnly?: boolean;
  /** It is a source's, so its SQL doesn't name the conversation's tables. */
  isFromSource?: boolean;
}

export interface ToolProgress {
  done?: number;
  total?: number;
  message?: Label;
}
