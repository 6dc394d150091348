import { isDeepStrictEqual } from 'node:util';
import { modelError } from '@/lib/core/errors/model';
import { newCallId } from './new-call-id';
import type { Output } from './output';
import { StreamedCall } from './streamed-call';

const MAX_CALLS = 128;

/** An entry of `tool_calls`. A blank or absent name or text is the empty string. */
export interface CallPiece {
  id?: string;
  index?: number;
  name: string;
  text: string;
  thoughtSignature?: string;
}

/** Works out which call each piece belongs to, when ids and indexes can't be relied on. */
export class CallAssembler {
  readonly calls: StreamedCall[] = [];

  constructor(
    private readonly offered: string[],
    private readonly output: Output,
  ) {}

  add(piece: CallPiece): void {
    const owner = this.findOwner(piece);
    if (!piece.id && !piece.name && !piece.text) {
      if (owner) owner.thoughtSignature ??= piece.thoughtSignature;
      return;
    }
    const call = owner && !this.startsAnother(owner, piece) ? owner : this.open(piece, owner);
    call.thoughtSignature ??= piece.thoughtSignature;
    if (piece.name) this.addName(call, piece.name);
    if (piece.text) call.append(piece.text);
    if (!call.announced && this.isCertain(call)) call.announce();
  }

  /** Only for a response that ended properly. Returns how many calls it has. */
  finish(): number {
    const calls = this.calls.filter((call) => call.name || !call.arguments.isEmpty);
    const nameless = calls.length === 0 ? this.calls[0] : calls.find((call) => !call.name);
    if (nameless) throw modelError('call-unclear');

    const readings = new Map(calls.map((call) => [call, call.arguments.read()]));
    let count = 0;
    for (const [call, reading] of readings) {
      const repeats = (twin: StreamedCall) =>
        twin.name === call.name &&
        (call.arguments.isEmpty || isDeepStrictEqual(readings.get(twin)?.value, reading.value));
      if (call.twins.some(repeats)) this.output.repaired('resent-call');
      else {
        call.finish(reading);
        count++;
      }
    }
    return count;
  }

  private findOwner({ id, index, name, text }: CallPiece): StreamedCall | undefined {
    const atIndex = this.calls.filter((call) => index === undefined || call.wireIndex === index);
    const latest = atIndex.at(-1);
    if (!id) {
      const hasRival = text && atIndex.some((call) => call !== latest && call.arguments.isOpen);
      if (hasRival) throw modelError('call-unclear');
      return latest;
    }

    const hasId = (call: StreamedCall) => call.wireId === id;
    const known = atIndex.findLast(hasId) ?? (name ? undefined : this.calls.findLast(hasId));
    if (known || !latest) return known;

    // A new id starts a new call, unless the piece makes sense only as more of the latest one.
    const { isOpen, isEmpty } = latest.arguments;
    const isSameTool = !name || name === latest.name;
    const addsArguments = text !== '' && (isEmpty || (isOpen && !(name && text.startsWith('{'))));
    if (!(isSameTool && addsArguments) && !(name && !latest.name)) return undefined;
    this.output.repaired('changing-id');
    latest.wireId = undefined;
    return latest;
  }

  /** Whether a piece that points at `call` is in fact the start of the next one. */
  private startsAnother(call: StreamedCall, { id, name, text }: CallPiece): boolean {
    const isOtherTool = name && name !== call.name && this.offered.includes(call.name);
    if (
      isOtherTool &&
      (call.announced || (this.offered.includes(name) && !name.startsWith(call.name)))
    ) {
      if (call.arguments.isComplete || (call.arguments.isEmpty && !id)) return true;
      if (call.announced) throw modelError('call-unclear');
    }
    // Under one id, a second set of arguments could be a correction, and is left to be refused.
    if (call.wireId || !call.arguments.isComplete || call.arguments.isPlaceholder) return false;
    call.renamed ||= name === call.name;
    return call.renamed && text.trim() !== '';
  }

  private open({ id, index, name }: CallPiece, previous?: StreamedCall): StreamedCall {
    if (this.calls.length === MAX_CALLS) {
      throw modelError('response-too-large', { values: { limit: `${MAX_CALLS} tool_calls` } });
    }
    const isOwn = id && !this.calls.some((other) => other.id === id);
    const call = new StreamedCall(
      isOwn ? id : newCallId(),
      this.calls.length,
      id,
      index,
      this.output,
    );
    if (!name && previous) call.name = previous.name;
    call.twins = this.calls.filter((other) =>
      id && other.wireId ? other.wireId === id : other.wireIndex === index,
    );

    if (!id) this.output.repaired('missing-id');
    else if (call.twins.some((twin) => twin.wireId)) this.output.repaired('shared-id');
    if (index === undefined) this.output.repaired('missing-index');
    else if (this.calls.some((other) => other.wireIndex === index)) {
      this.output.repaired('shared-index');
    }
    if (!name && !previous) this.output.repaired('late-name');
    this.calls.push(call);
    return call;
  }

  private addName(call: StreamedCall, name: string): void {
    if (name === call.name) return;
    if (call.announced) throw modelError('call-unclear');
    if (call.name) this.output.repaired('split-name');
    call.name = name.startsWith(call.name) ? name : call.name + name;
  }

  private isCertain({ name, twins, arguments: { isEmpty } }: StreamedCall): boolean {
    if (!name || twins.some((twin) => twin.name === name)) return false;
    const mayGrow = this.offered.some((tool) => tool !== name && tool.startsWith(name));
    return this.offered.includes(name) ? !mayGrow || !isEmpty : !mayGrow && !isEmpty;
  }
}
