import * as z from 'zod/mini';
import { reportRun } from '@/lib/core/report/report';
import { rowChoice } from './batch';
import { heldFile, storedObject } from './held-data';
import { MAX_FILES, MAX_INSTRUCTIONS_LENGTH } from './limits';

const id = z.string().check(z.maxLength(200));
const optionalText = z.optional(z.string());

/** What a provider needs to see again, by provider. The browser only carries it. */
export const providerMetadata = z.record(z.string(), z.record(z.string(), z.any()));

/** The fields of the SDK's UI parts that history is read from. */
const part = z.object({
  type: id,
  text: optionalText,
  toolCallId: z.optional(id),
  toolName: z.optional(id),
  state: optionalText,
  input: z.optional(z.unknown()),
  output: z.optional(z.unknown()),
  /** Ours: what the model was told of the result. `output` is then sent only if the server lacks it. */
  summary: optionalText,
  errorText: optionalText,
  /** A `data-files` part's. */
  data: z.optional(z.unknown()),
  approval: z.optional(
    z.object({
      id,
      approved: z.optional(z.boolean()),
      reason: optionalText,
      choice: z.optional(rowChoice),
    }),
  ),
  callProviderMetadata: z.optional(providerMetadata),
  resultProviderMetadata: z.optional(providerMetadata),
});

const filePart = z.object({
  type: z.literal('file'),
  mediaType: id,
  filename: z.optional(z.string().check(z.maxLength(300))),
  /** A data URL, or `HELD_FILE_SCHEME` and a key. */
  url: z.string(),
});

const questionParts = z
  .array(
    z.discriminatedUnion(
      'type',
      [z.object({ type: z.literal('text'), text: z.string() }), filePart],
      'a user message holds only text and files',
    ),
  )
  .check(
    z.refine(
      (parts) => parts.some((part) => part.type === 'file' || part.text.trim()),
      'a user message must not be empty',
    ),
    z.refine(
      (parts) => parts.filter(({ type }) => type === 'file').length <= MAX_FILES,
      `a message holds at most ${MAX_FILES} files`,
    ),
  );

const message = z.discriminatedUnion(
  'role',
  [
    z.object({ id: z._default(id, ''), role: z.literal('user'), parts: questionParts }),
    z.object({ id: z._default(id, ''), role: z.literal('assistant'), parts: z.array(part) }),
  ],
  'the role must be user or assistant; a client cannot send a system message',
);

export const chatSettings = z.object({
  model: z.optional(id),
  instructions: z.optional(z.string().check(z.maxLength(MAX_INSTRUCTIONS_LENGTH))),
  temperature: z.optional(z.number().check(z.gte(0), z.lte(1))),
  /** Tools' names, and `<source>/*` for all of a source's. */
  disabledTools: z.optional(z.array(id).check(z.maxLength(20_000))),
});

/** The SDK's default request, plus optional fields of ours. */
export const chatRequest = z.object({
  /** The conversation's. */
  id: z.optional(id),
  /** If the last one is the assistant's, the turn continues it after its last finished step. */
  messages: z
    .pipe(z.array(z.unknown()).check(z.maxLength(10_000)), z.array(message))
    .check(
      z.refine((all) => all.some(({ role }) => role === 'user'), 'there must be a user message'),
    ),
  trigger: optionalText,
  locale: z.optional(z.enum(['en', 'zh'])),
  timeZone: z.optional(id),
  settings: z.optional(chatSettings),
  /** A new, random id for the turn. Without it, `data-turn` gives one. */
  turnId: z.optional(z.string().check(z.regex(/^[\w-]{16,64}$/))),
  /** Asks that the turn outlive its connection. `data-turn` says whether it will. */
  resumable: z.optional(z.boolean()),
  /** Asks for each upstream request, which is sent only if the inspector is on. */
  inspect: z.optional(z.boolean()),
  /** Says that the client keeps tables as files. A large result's event then holds only its first rows. */
  keepsData: z.optional(z.boolean()),
  /** The highest numbers that the conversation has given on any branch, and the files that it has named there. */
  named: z.optional(
    z.object({
      tables: z.int().check(z.lte(900_000)),
      documents: z.int().check(z.lte(900_000)),
      files: z.array(heldFile),
    }),
  ),
  /** The files and tables whose bytes follow this JSON, in order. */
  attached: z.optional(z.array(storedObject).check(z.maxLength(2000))),
  /** Asks for a 409 that lists, as its detail, the keys of the files and results that the server lacks. */
  canResend: z.optional(z.boolean()),
  /** Makes this one call in place of asking the model: a tool that only reads, or more rows of an approved batch. */
  run: z.optional(
    z.object({
      tool: id,
      input: z.looseObject({}),
      batch: z.optional(z.object({ id, choice: rowChoice })),
    }),
  ),
  /** Runs this report's steps in place of asking the model. */
  report: z.optional(reportRun),
  /** Asks the model once, and lets it call nothing. */
  answersOnly: z.optional(z.boolean()),
  /** Says that a `data-question` will be shown to a person. Otherwise a tool's question is declined. */
  canAnswer: z.optional(z.boolean()),
});

/** What is posted to a turn in reply to its `data-question`. */
export const postedAnswer = z.discriminatedUnion('action', [
  z.object({ questionId: id, action: z.literal('accept'), content: z.looseObject({}) }),
  z.object({ questionId: id, action: z.literal('decline') }),
]);

export type PostedAnswer = z.infer<typeof postedAnswer>;
export type ChatRequest = z.infer<typeof chatRequest>;
export type OwnCall = NonNullable<ChatRequest['run']>;
export type ChatSettings = z.infer<typeof chatSettings>;
export type PostedMessage = z.infer<typeof message>;
export type FilePart = z.infer<typeof filePart>;
export type PostedPart = z.infer<typeof part>;
export type ProviderMetadata = z.infer<typeof providerMetadata>;
