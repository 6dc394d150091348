import { expandToFragments } from '@/lib/client/reply/expand-log';
import { isDelta } from '@/lib/core/protocol/event-log';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';
import { reduceReply } from '@/lib/core/reply/reduce-reply';
import { EMPTY_REPLY, type Reply } from '@/lib/core/reply/reply';
import type { RecordedTurn } from './recording';

/** How long a person took to type or decide says nothing about the model, so it is shortened. */
const BETWEEN_TURNS_MS = 1200;
const LONGEST_WAIT_FOR_PERSON_MS = 3000;

interface Frame {
  time: number;
  /** Stepping stops here, because something on screen changes. */
  visible: boolean;
}

interface Turn {
  question: string;
  events: TurnEvent[];
  /** The index of the frame that shows the question. Its events' frames follow. */
  first: number;
  folded: { count: number; reply: Reply };
}

export interface ShownTurn {
  key: number;
  question: string;
  reply: Reply;
}

const isVisible = (event: TurnEvent) =>
  isDelta(event) || /^(tool-.*|data-progress|finish|error|abort)$/.test(event.type);

/** A recording as one list of frames. A position in it is the index of the last frame shown. */
export class Timeline {
  readonly #frames: Frame[] = [];
  readonly #turns: Turn[] = [];

  constructor(turns: RecordedTurn[]) {
    let time = 0;
    for (const { question, events: log } of turns) {
      const events = expandToFragments(log);
      const folded = { count: 0, reply: EMPTY_REPLY };
      this.#turns.push({ question, events, first: this.#frames.length, folded });
      this.#frames.push({ time, visible: true });

      for (const [index, event] of events.entries()) {
        const before = events[index - 1];
        const gap = Math.max(0, event.at - (before?.at ?? 0));
        const awaitedPerson = before && /^(finish|error|abort)$/.test(before.type);
        time += awaitedPerson ? Math.min(gap, LONGEST_WAIT_FOR_PERSON_MS) : gap;
        this.#frames.push({ time, visible: isVisible(event) });
      }
      time += BETWEEN_TURNS_MS;
    }
  }

  get last(): number {
    return this.#frames.length - 1;
  }

  timeOf(position: number): number {
    return this.#frames[position]?.time ?? 0;
  }

  /** Searching on from a known position keeps playing at constant work per frame. */
  positionAt(time: number, from = 0): number {
    let position = from;
    while (position < this.last && this.timeOf(position + 1) <= time) position++;
    return position;
  }

  step(from: number, direction: 1 | -1): number {
    let position = from + direction;
    while (this.#frames[position]?.visible === false) position += direction;
    return Math.min(Math.max(position, 0), this.last);
  }

  turnsAt(position: number): ShownTurn[] {
    return this.#turns
      .filter(({ first }) => first <= position)
      .map((turn) => {
        const count = Math.min(position - turn.first, turn.events.length);
        const start = turn.folded.count <= count ? turn.folded : { count: 0, reply: EMPTY_REPLY };
        const reply = turn.events.slice(start.count, count).reduce(reduceReply, start.reply);
        turn.folded = { count, reply };
        return { key: turn.first, question: turn.question, reply };
      });
  }
}
