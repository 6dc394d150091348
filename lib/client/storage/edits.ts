import type { Conversation } from '@/lib/core/protocol/stored-records';

export type Edit = Partial<Pick<Conversation, 'title' | 'pinned' | 'settings'>>;

type Fields = Record<string, unknown>;

/** What a person can change. Each has its own time, so changing one never outdates another. */
const fieldsOf = ({ title, pinned, settings }: Conversation): Fields => ({
  ...settings,
  title,
  pinned,
});

const timeOf = ({ editTimes, editedAt }: Conversation, field: string) =>
  editTimes?.[field] ?? editedAt;

export function differingFields(one: Conversation, other: Conversation): string[] {
  const [ones, others] = [fieldsOf(one), fieldsOf(other)];
  return Object.keys({ ...ones, ...others }).filter(
    (field) => JSON.stringify(ones[field]) !== JSON.stringify(others[field]),
  );
}

export function withEdit(conversation: Conversation, edit: Edit): Conversation {
  const edited = { ...conversation, ...edit };
  const editTimes = { ...conversation.editTimes };
  for (const field of differingFields(conversation, edited)) {
    // Later than what it replaces, even if that came from a clock that runs ahead.
    editTimes[field] = Math.max(Date.now(), timeOf(conversation, field) + 1);
  }
  return { ...edited, editTimes };
}

/** `ours`, with each field that was changed later in `theirs`. */
export function withNewerEdits(ours: Conversation, theirs: Conversation): Conversation {
  const [fields, theirFields] = [fieldsOf(ours), fieldsOf(theirs)];
  // Two devices may give an edit the same time, and must still choose alike.
  const winsTie = (field: string) =>
    theirs.editTimes?.[field] === timeOf(ours, field) &&
    JSON.stringify([theirFields[field]]) > JSON.stringify([fields[field]]);
  const newer = Object.keys({ ...fields, ...theirFields, ...theirs.editTimes }).filter(
    (field) => timeOf(theirs, field) > timeOf(ours, field) || winsTie(field),
  );
  if (newer.length === 0) return ours;
  const editTimes = { ...ours.editTimes };
  for (const field of newer) {
    fields[field] = theirFields[field];
    editTimes[field] = timeOf(theirs, field);
  }
  const { title, pinned, ...settings } = fields;
  return { ...ours, title, pinned, settings, editTimes } as Conversation;
}
