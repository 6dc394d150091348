import { findFile } from '@/lib/client/storage/files';
import type { StoredFile } from '@/lib/client/storage/records';
import { fileKey, fileKeys } from '@/lib/client/storage/records';
import type { LoggedEvent } from '@/lib/core/protocol/event-log';
import { RECORDED } from '@/lib/core/protocol/limits';
import type { AttachedFile } from '@/lib/core/protocol/stored-records';
import { callsOf, type Reply } from '@/lib/core/reply/reply';

/** A prompt's recorded answer. */
export interface Rehearsal {
  /** The reply that it was taken from, unless it came in a file. */
  replyId?: string;
  events: LoggedEvent[];
  pinned?: boolean;
  /** The files that the prompt was asked with, and is asked with again. */
  attached?: AttachedFile[];
  /** The conversation or pin that holds its files and tables. A kit brings them as `files` instead. */
  storedIn?: string;
  files?: StoredFile[];
}

export async function recordedFiles({
  events,
  attached = [],
  storedIn = '',
  files,
}: Rehearsal): Promise<StoredFile[]> {
  const found =
    files ??
    (await Promise.all(
      [...attached.map(fileKey), ...fileKeys([{ role: 'assistant', events }])].map((key) =>
        findFile(storedIn, key),
      ),
    ));
  return found.filter((file) => file !== undefined);
}

/** By prompt. */
export type Rehearsals = ReadonlyMap<string, Rehearsal>;

/** A live answer with no failure or denial in it. */
export function wentWell(reply: Reply): boolean {
  return (
    reply.status === 'done' &&
    !reply.recorded &&
    !reply.sourcesDown?.length &&
    callsOf(reply).every(({ state }) => state === 'done')
  );
}

/** Leaves out what belonged to the turn that was recorded: its approvals, questions, requests and cost. */
export function detach(events: LoggedEvent[]): LoggedEvent[] {
  return events.flatMap((event): LoggedEvent | [] => {
    switch (event.type) {
      case 'data-request':
      case 'data-context':
      case 'data-files':
      case 'data-question':
      case 'data-decided':
      case 'data-usage':
        return [];
      case 'data-turn':
        return { ...event, data: { ...event.data, id: '', resumable: undefined } };
      case 'data-batch': {
        const { batch } = event.data;
        return { ...event, data: { ...event.data, batch: { ...batch, id: batch.id && RECORDED } } };
      }
      case 'tool-approval-request':
        return { ...event, approvalId: '' };
      default:
        return event;
    }
  });
}
