import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { Entry } from '@/lib/core/schema/form/entry';
import type { FormFault } from '@/lib/core/schema/form/read-form';

export interface FieldProps<Shown extends Entry = Entry> {
  schema: FieldSchema;
  entry: Shown;
  label: string;
  path: (string | number)[];
  /** The faults of the whole form, not only of this field. */
  faults: FormFault[];
  onChange(entry: Entry): void;
}

export interface Removable {
  optional?: boolean;
  /** For a row of a list or a map, which goes altogether rather than being left unset. */
  onRemove?(): void;
}

/** What ties a control to its label, its help and its fault. */
export interface ControlProps {
  'aria-label': string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

/** A finger needs 44 px, and a mouse is better served by a denser form. */
export const TOUCH_HEIGHT = 'min-h-9 pointer-coarse:min-h-11';
