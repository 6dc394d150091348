import { modelError } from '@/lib/core/errors/model';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import type { Repair } from '@/lib/core/protocol/repairs';
import { CallAssembler } from './call-assembler';
import { DONE } from './frame-parser';
import type { Delta, Output } from './output';
import {
  addReasoningDetails,
  readCallEntries,
  readCallPiece,
  readFinish,
  readReasoning,
  readText,
  readUsage,
  throwIfError,
} from './read-frame';
import { TaggedText } from './tagged-text';

const MAX_CHARACTERS = 2_000_000;

/** Folds one response's frames into clean deltas, and decides whether it ended properly. */
export class ResponseReader implements Output {
  /** Characters of output so far. Heartbeats and empty frames don't add to it. */
  received = 0;
  finish?: 'stop' | 'length';
  done = false;
  hasReasoningContent = false;
  readonly reasoningDetails: JsonObject[] = [];
  private hasDeltas = false;
  private hasOtherChoices = false;
  usage?: ReturnType<typeof readUsage>;
  private readonly text: TaggedText;
  private readonly assembler: CallAssembler;

  constructor(
    offered: string[],
    private readonly streamed: boolean,
    readonly write: (delta: Delta) => void,
    private readonly repairs: Set<Repair>,
  ) {
    this.text = new TaggedText(offered, this);
    this.assembler = new CallAssembler(offered, this);
  }

  repaired(name: Repair): void {
    this.repairs.add(name);
  }

  read(frame: unknown, isWholeBody = false): void {
    if (frame === DONE) this.done = true;
    if (Array.isArray(frame)) for (const item of frame) this.read(item);
    if (!isObject(frame)) return;

    this.usage = readUsage(frame) ?? this.usage;
    throwIfError(frame);
    const choices = frame.choices ?? [];
    if (!Array.isArray(choices)) throw modelError('response-corrupt');
    for (const choice of choices) {
      if (!isObject(choice)) continue;
      if (Number(choice.index ?? 0) === 0) this.readChoice(choice, isWholeBody);
      else this.hasOtherChoices = true;
    }
  }

  /** Throws unless the response is whole. Returns its finish reason, as OpenAI would word it. */
  conclude(): string {
    const { calls } = this.assembler;
    if (this.hasOtherChoices) this.repaired('extra-choices');
    if (!this.finish) {
      // [DONE] with no finish reason counts as a proper end, unless a call has no arguments, which
      // may have been cut off.
      const mayLackArguments = calls.some((call) => call.arguments.isEmpty);
      if (!this.done || this.hasOtherChoices || mayLackArguments) throw modelError('response-cut');
      this.repaired('missing-finish');
    }

    if (this.finish === 'length' && (calls.length > 0 || this.text.holdsCalls)) {
      throw modelError('call-cut-off');
    }
    const tagged = this.text.takeCalls();
    // Some servers parse the tags into calls and leave them in the text as well.
    if (calls.length === 0) this.addWholeCalls(tagged);
    this.text.release();

    const finished = this.assembler.finish();
    if (finished > 0) return 'tool_calls';
    if (this.text.endsInCall) throw modelError('call-unclear');
    return this.finish ?? 'stop';
  }

  /** Shows what was held back, however the response ended. Returns the calls that it began. */
  close() {
    if (!this.text.holdsCalls) this.text.release();
    return this.assembler.calls.filter((call) => call.announced);
  }

  private readChoice(choice: JsonObject, isWholeBody: boolean): void {
    if (choice.error) throwIfError(choice);
    const { delta, message } = choice;
    const before = this.received;
    if (isObject(delta)) this.readPart(delta, false);
    else if (delta) throw modelError('response-corrupt');
    this.hasDeltas ||= this.received > before;

    if (isObject(message) && !this.hasDeltas) {
      if (this.streamed) this.repaired('whole-response');
      this.readPart(message, isWholeBody);
    } else if (isObject(message) && choice.finish_reason && this.assembler.calls.length === 0) {
      // A whole message that follows deltas repeats them, so only calls that the deltas lacked are
      // taken from it.
      this.addWholeCalls(readCallEntries(message, this));
    }

    if (this.finish === 'stop' && this.received > before) {
      this.repaired('output-after-finish');
      this.finish = undefined;
    }
    const finish = readFinish(choice.finish_reason, this);
    if (this.finish !== 'length') this.finish = finish ?? this.finish;
    if (isWholeBody && message) this.finish ??= 'stop';
  }

  private readPart(part: JsonObject, isWhole: boolean): void {
    const reasoning = readReasoning(part);
    if (part.reasoning_content) this.hasReasoningContent = true;
    addReasoningDetails(this.reasoningDetails, part);
    const text = readText(part.content) + readText(part.refusal);
    this.count(reasoning.length + text.length);
    if (reasoning) this.write({ type: 'reasoning', delta: reasoning });
    if (text) this.text.append(text);

    const entries = readCallEntries(part, this);
    if (isWhole) this.addWholeCalls(entries);
    else for (const entry of entries) this.addPiece(entry);
  }

  private addWholeCalls(entries: unknown[]): void {
    for (const [position, entry] of entries.entries()) this.addPiece(entry, position);
  }

  private addPiece(entry: unknown, position?: number): void {
    const piece = readCallPiece(entry, this);
    const known = this.assembler.calls.length;
    this.assembler.add(position === undefined ? piece : { ...piece, index: position });
    const isNew = this.assembler.calls.length > known;
    this.count(piece.text.length + (isNew ? 1 : 0));
  }

  private count(characters: number): void {
    this.received += characters;
    if (this.received > MAX_CHARACTERS) {
      throw modelError('response-too-large', { values: { limit: '2 MB' } });
    }
  }
}
