import * as z from 'zod/mini';
import { toLines } from '@/lib/client/browser/to-lines';
import { isWithinLimits } from '@/lib/client/replay/recording';
import { storedFile } from '@/lib/client/storage/backup-file';
import { toBase64 } from '@/lib/client/storage/base64';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { parseJson } from '@/lib/core/json/parse-json';
import { type ChatSettings, chatSettings } from '@/lib/core/protocol/chat-request';
import { attachedFile } from '@/lib/core/protocol/stored-records';
import { storedEvent } from '@/lib/core/protocol/turn-event';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { callsOf } from '@/lib/core/reply/reply';
import { kitError } from './kit-error';
import { writePins } from './pins';
import { writePreparedPrompts, writeTalkSettings } from './prepared-talk';
import { detach, type Rehearsals, recordedFiles } from './rehearsal';

const FORMAT = 'infly-chat-demo-kit';
const VERSION = 2;
const LIMITS = { prompts: 200, megabytes: 50 };

/** All that a talk needs on another laptop. */
export interface Kit {
  prompts: string[];
  rehearsals: Rehearsals;
  settings: ChatSettings;
}

const heading = z.object({ format: z.literal(FORMAT), version: z.number() });

const recording = z.array(storedEvent).check(
  z.refine((events) => {
    if (!isWithinLimits({ title: '', turns: [{ question: '', events }] })) return false;
    const reply = foldEvents(events);
    return reply.status === 'done' && callsOf(reply).every(({ state }) => state !== 'approval');
  }),
);

const content = z.object({
  settings: chatSettings,
  prompts: z
    .array(
      z.object({
        prompt: z.string().check(
          z.maxLength(100_000),
          z.refine((prompt) => toLines(prompt)[0] === prompt),
        ),
        recording: z.optional(recording),
        attached: z.optional(z.array(attachedFile)),
        /** What is attached, and its tables. Format 1 had their rows in the recording. */
        files: z.optional(z.array(storedFile)),
      }),
    )
    .check(z.minLength(1)),
});

function checkSize(file: Blob, prompts = 0) {
  if (file.size > LIMITS.megabytes * 1024 * 1024 || prompts > LIMITS.prompts)
    throw kitError('kit-too-large', { values: LIMITS });
}

export async function writeKit({ prompts, rehearsals, settings }: Kit): Promise<Blob> {
  const entries = [];
  for (const prompt of prompts) {
    const rehearsal = rehearsals.get(prompt);
    const tables = rehearsal ? await recordedFiles(rehearsal) : [];
    const files = await Promise.all(
      tables.map(async ({ key, blob }) => ({ key, base64: (await toBase64(blob)).join('') })),
    );
    entries.push({
      prompt,
      recording: rehearsal && detach(rehearsal.events),
      attached: rehearsal?.attached,
      files,
    });
  }
  const kit = { format: FORMAT, version: VERSION, settings, prompts: entries };
  const file = new Blob([JSON.stringify(kit)]);
  checkSize(file, prompts.length);
  return file;
}

/** Anyone may have written the file. It changes nothing. */
export async function readKit(file: Blob): Promise<Kit> {
  checkSize(file);
  const json = parseJson(await file.text().catch(() => ''));
  const version = heading.safeParse(json).data?.version ?? 0;
  if (version > VERSION) throw kitError('kit-too-new');
  const kit = version >= 1 && !nestsDeeper(json, 100) && content.safeParse(json).data;
  if (!kit) throw kitError('not-a-kit');
  checkSize(file, kit.prompts.length);
  return {
    settings: kit.settings,
    prompts: [...new Set(kit.prompts.map(({ prompt }) => prompt))],
    rehearsals: new Map(
      kit.prompts.flatMap(({ prompt, recording: events, attached, files }) =>
        events ? [[prompt, { events, attached, files }]] : [],
      ),
    ),
  };
}

/** Recordings are stored first, so that a full disk leaves the prompt list unchanged. */
export async function installKit({ prompts, rehearsals, settings }: Kit) {
  await writePins(rehearsals);
  writePreparedPrompts(prompts);
  writeTalkSettings(settings);
}
