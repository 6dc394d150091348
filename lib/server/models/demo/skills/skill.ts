import type { Locale } from '@/lib/core/i18n/locale';
import { demoMessages } from '../language/demo-messages';
import { paragraphs, plain } from '../language/markdown';

export interface Question {
  text: string;
  locale: Locale;
  /** The visitor's date, as YYYY-MM-DD. */
  today: string;
  /** The places that it names, as written. */
  places: string[];
  /** Set when it leans on the question before it, as 那北京呢 and "and tomorrow?" do. */
  follows?: Question;
}

/** A call made in this turn, with the tool's result or the text of its error. */
export type Outcome<Input = unknown, Result = unknown> = { tool: string; input: Input } & (
  | { result: Result }
  | { error: string }
);

/** What the script knows about one tool. */
export interface Skill<Input = unknown, Result = unknown> {
  tool: string;
  /** Whether the words ask for this tool, perhaps among others. */
  matches?(text: string): boolean;
  /** Whether the whole question is for this tool: "schedule a talk on the weather" needs no other. */
  claims?(text: string): boolean;
  /** The skill whose results it uses, so that "now chart it" asks that one again. */
  buildsOn?: Skill;
  /** Whether a question with no place means the last one named, rather than the visitor's own. */
  remembersPlace?: boolean;
  /**
   * The calls to make now. Asked at every step until it makes some, so a skill that needs another's
   * results returns none until they are in `earlier`.
   */
  plan(question: Question, earlier: Outcome[]): Input[] | Promise<Input[]>;
  /** Markdown, written from this skill's own outcomes. There are none if it made no call. */
  answer(
    question: Question,
    outcomes: Outcome<Input, Result>[],
    all: Outcome[],
  ): string | Promise<string>;
}

/** The question and those that it follows, latest first. */
export function thread(question: Question): Question[] {
  return [question, ...(question.follows ? thread(question.follows) : [])];
}

export function placesOf(question: Question): string[] {
  return thread(question).find(({ places }) => places.length > 0)?.places ?? [];
}

/** A paragraph for each call: `describe`'s for a result, and the tool's own words for a failure. */
export function answerEach<Input, Result>(
  outcomes: Outcome<Input, Result>[],
  locale: Locale,
  describe: (result: Result, input: Input) => string,
): string {
  return paragraphs(
    ...outcomes.map((outcome) =>
      'result' in outcome
        ? describe(outcome.result, outcome.input)
        : demoMessages[locale].failed(plain(outcome.error)),
    ),
  );
}
