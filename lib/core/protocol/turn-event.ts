import type { UIMessageChunk } from 'ai';
import * as z from 'zod/mini';
import { batch, rowState } from './batch';
import { providerMetadata } from './chat-request';
import { heldFile } from './held-data';
import type { FieldSchema } from './tool-spec';

// The page's Content-Security-Policy forbids the code generation that zod would otherwise try.
if (typeof window !== 'undefined') z.config({ jitless: true });

type Shape = z.core.$ZodLooseShape;

const { optional } = z;
const text = z.string();
const number = z.number();
const localized = z.object({ en: text, zh: text });
const label = z.union([text, localized]);
const schema = z.looseObject({}) as z.ZodMiniType<FieldSchema>;
const call = { toolCallId: text };
const request = { ...call, toolName: text, providerMetadata: optional(providerMetadata) };

const timing = {
  /** Milliseconds from the start of the turn. */
  at: number.check(z.gte(0)),
  /** Only in a log, on a run of deltas: see `LoggedEvent`. */
  pieces: optional(z.array(number)),
};

const event = <Type extends string, Fields extends Shape>(type: Type, fields: Fields) =>
  z.object({ type: z.literal(type), ...fields, ...timing });

/** Ours are transient, so that a stock client doesn't keep them and upload them again as history. */
const data = <Name extends string, Fields extends Shape>(name: Name, fields: Fields) =>
  event(`data-${name}` as const, { data: z.object(fields), transient: optional(z.boolean()) });

const problem = z.object({
  code: text,
  message: localized,
  next: localized,
  detail: optional(text),
  retryAfterSeconds: optional(number),
  retryAt: optional(number),
  mayHaveRun: optional(z.boolean()),
});

/** The SDK's UI message chunks that a turn sends, each with its time. */
export const turnEvent = z.discriminatedUnion('type', [
  event('start', {}),
  event('start-step', {}),
  event('finish-step', {}),
  /** The browser's own: Retry discards the step so far. */
  event('reset-step', {}),
  event('finish', { finishReason: optional(z.enum(['stop', 'length', 'tool-calls'])) }),
  event('abort', { reason: optional(text) }),
  event('error', { errorText: text }),
  event('text-start', { id: text }),
  event('text-delta', { id: text, delta: text }),
  event('text-end', { id: text }),
  event('reasoning-start', { id: text }),
  event('reasoning-delta', { id: text, delta: text }),
  event('reasoning-end', { id: text }),
  event('tool-input-start', request),
  event('tool-input-delta', { ...call, inputTextDelta: text }),
  event('tool-input-available', { ...request, input: z.looseObject({}) as z.ZodMiniType<unknown> }),
  event('tool-input-error', { ...request, input: z.unknown(), errorText: text }),
  event('tool-approval-request', { ...call, approvalId: text }),
  event('tool-output-available', {
    ...call,
    output: z.unknown(),
    providerMetadata: optional(providerMetadata),
  }),
  event('tool-output-error', { ...call, errorText: text }),
  event('tool-output-denied', call),

  /** Follows `start`. */
  data('turn', { id: text, model: text, demo: z.boolean(), resumable: optional(z.boolean()) }),
  /** The browser's own: this reply is a rehearsal's recording, put in place of a live one. */
  data('recorded', {
    /** The approved calls of the live answer, which ran or may have. */
    after: optional(z.array(label)),
  }),
  /** The names that files have just been given. It is not transient, so that a stock client sends it back. */
  data('files', { files: z.array(heldFile) }),
  /** Older messages were left out: the model's view starts at this one. */
  data('context', { firstMessageId: text }),
  /** The turn itself outgrew the context, so the model saw its results shortened. */
  data('shortened', {}),
  /** Follows `data-turn`: the tool sources that are down. The model is told as well. */
  data('sources', { down: z.array(text) }),
  /** Precedes the first `tool-input-start` of each tool that exists. */
  data('tool', {
    name: text,
    title: label,
    schema,
    asksFirst: optional(z.boolean()),
    readOnly: optional(z.boolean()),
    isFromSource: optional(z.boolean()),
  }),
  /**
   * Follows a call's last `tool-input-delta`: how the model's server cut and timed its arguments.
   * `sizes` are UTF-16 lengths, and `gaps` the milliseconds since the fragment before.
   */
  data('fragments', { ...call, sizes: z.array(number), gaps: z.array(number) }),
  data('progress', {
    ...call,
    done: optional(number),
    total: optional(number),
    message: optional(label),
  }),
  /** A running tool waits for the person to fill in a form. `message` is its source's own text. */
  data('question', {
    ...call,
    turnId: text,
    id: text,
    source: text,
    message: text,
    schema,
    connect: optional(z.boolean()),
  }),
  data('answered', call),
  /** The approval was decided from this copy of the reply, which therefore outranks any other. */
  data('decided', call),
  /** The rows of a `call_for_each`. Before a request for approval it is not transient, so a stock client can show them. */
  data('batch', { ...call, batch }),
  /** What has become of some of those rows. With a `version` it is all that the server knows, and any other has not run. */
  data('rows', { ...call, rows: z.record(text, rowState), version: optional(text) }),
  /** The person made this reply's call, with no model. */
  data('own', {}),
  /** The turn ran out of steps or time, and its answer is from what it had. It can be continued. */
  data('unfinished', {}),
  /** Precedes a `tool-approval-request` for which there is more reason than the tool's own rule. */
  data('caution', { ...call, message: localized, detail: optional(text) }),
  /** Precedes a `tool-approval-request` whose form has more to check than the tool's schema. */
  data('rules', { ...call, rules: z.record(text, z.unknown()) }),
  /** Precedes `tool-output-available`: the text that the model gets, and the browser sends back. */
  data('summary', { ...call, text }),
  /** Precedes `error`, `tool-input-error` or `tool-output-error`, with both languages. */
  data('problem', { toolCallId: optional(text), problem }),
  /** What the model's server reported for one step. There is no cost if its price is unknown. */
  data('usage', { inputTokens: number, outputTokens: number, costCny: optional(number) }),
  /** The quirks that were repaired in this step's response. */
  data('repairs', { names: z.array(text) }),
  /**
   * A request as it was sent to the model, without its headers. `pieces` are stored apart. In `url`,
   * `${NAME}` stands for a secret. `keyVariable` is empty if no key was sent.
   */
  data('request', {
    url: text,
    keyVariable: optional(text),
    /** The provider's `type`. */
    protocol: optional(text),
    key: text,
    pieces: optional(z.record(text, z.unknown())),
  }),
]);

export type TurnEvent = z.infer<typeof turnEvent>;

const TYPES = new Set<string>(turnEvent.def.options.flatMap(({ shape }) => shape.type.def.values));

/** From a file or a link. A later version may have written types that this one only passes over. */
export const storedEvent = z.union(
  [
    turnEvent,
    z.looseObject({
      type: text.check(z.refine((type) => !TYPES.has(type))),
      ...timing,
      data: optional(z.looseObject({})),
    }),
  ],
  'an event lacks the fields of its type',
) as z.ZodMiniType<TurnEvent>;

export type TurnData = {
  [Event in Extract<TurnEvent, { data: unknown }> as Event['type'] extends `data-${infer Name}`
    ? Name
    : never]: Event['data'];
};

type Untimed<Event> = Event extends unknown ? Omit<Event, 'at' | 'pieces'> : never;
/** Fails to compile if an event is one that a stock `useChat` would refuse. */
type ForStockClients<Chunk extends UIMessageChunk<unknown, TurnData>> = Chunk;

export type TurnChunk = ForStockClients<Untimed<TurnEvent>>;
export type Usage = TurnData['usage'];
export type Fragments = Omit<TurnData['fragments'], 'toolCallId'>;
