import type { ObjectNode } from '@/lib/client/reply/live-json';
import type { CallPart } from '@/lib/core/reply/reply';

export interface ResultViewProps<Output = unknown, Input = unknown> {
  output: Output;
  input: Input;
  /** Set if the output became tables or a document. */
  held?: CallPart['held'];
}

export interface LiveViewProps {
  call: CallPart;
  /** The arguments so far. The tree grows in place, and its `revision` marks a change. */
  node?: ObjectNode;
}
