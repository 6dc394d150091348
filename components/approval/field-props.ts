import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { Fault } from '@/lib/core/schema/validate';

export interface FieldProps<Value = unknown> {
  schema: FieldSchema;
  value: Value;
  path: string[];
  /** Those of the whole form. */
  faults: Fault[];
  /** Undefined leaves the field out. */
  onChange(value: unknown): void;
}

export type LabelledProps<Value = unknown> = FieldProps<Value> & { label: string };
