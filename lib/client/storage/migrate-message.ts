import type { MessageRecord } from './records';

type OlderMessage = Record<string, unknown>;

/** The step at index n takes a message from format n + 1 to the next. */
const STEPS: ((message: OlderMessage) => OlderMessage)[] = [
  function textToParts(message) {
    const { text, ...rest } = message;
    if (message.role !== 'user' || typeof text !== 'string') return message;
    return { ...rest, parts: [{ type: 'text', text }] };
  },
  // Format 3 adds stored tables. An older app would take a result's first rows for all of them.
  (message) => message,
];

/** The format of the records, in the database and in exported files. */
export const FORMAT_VERSION = STEPS.length + 1;

/**
 * A message stored in format `version`, in the current format. One that needs no change, or is
 * too damaged for it, is returned itself: checking it is the reader's job.
 */
export function migrateMessage(message: object, version: number): MessageRecord {
  const steps = STEPS.slice(version - 1);
  return steps.reduce(
    (older, step) => step(older),
    message as OlderMessage,
  ) as object as MessageRecord;
}
