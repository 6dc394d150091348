import { isDeepStrictEqual } from 'node:util';
import { Temporal } from 'temporal-polyfill';
import type { Grid } from '@/lib/core/data/table';
import { STORY_PROMPTS } from '@/lib/core/i18n/messages/starters';
import { paragraphs, suggest } from '../language/markdown';
import type { Call, Move, Outcome, Question } from '../skills/skill';
import { findScene } from './find-scene';
import { SCENES } from './scenes';
import { storyMessages } from './story-messages';

/** The next move in answering one of the sample company's questions, if this is one. */
export function tellStory(
  { text, locale, today }: Question,
  outcomes: Outcome[],
  offered: string[],
): Move | undefined {
  const name = findScene(text);
  if (!name) return undefined;
  const scene = SCENES[name];
  const words = storyMessages[locale];
  const outcomeOf = (tool: string) => outcomes.find((outcome) => outcome.name === tool);
  /** A call that has been tried is not made again. */
  const call = (due: Call): Move => ({ due: outcomeOf(due.name) ? [] : [due] });

  const isLoaded = scene.tools.every((tool) => offered.includes(tool));
  if (!isLoaded && offered.includes('search_tools') && !outcomeOf('search_tools'))
    return call({ name: 'search_tools', input: { query: words.search } });

  const [list] = scene.tools;
  const thisMonth = Temporal.PlainDate.from(today).with({ day: 1 });
  const table = outcomeOf(list)?.told.match(/^(?:\[.*\] )?Table (t\d+) /m)?.[1];
  if (!table && outcomeOf(list)?.result) return { due: [], answer: words.nothing };
  if (!table) {
    const from = thisMonth.subtract({ months: scene.months }).toString();
    const to = scene.untilToday ? today : thisMonth.subtract({ days: 1 }).toString();
    return call({ name: list, input: { from, to } });
  }

  const stage = { words, table, lastMonth: thisMonth.subtract({ months: 1 }).toString() };
  const grid = outcomeOf('query_data')?.result as Grid | undefined;
  if (!grid) return call({ name: 'query_data', input: { sql: scene.sql(stage) } });

  const [first, ...others] = grid.rows;
  const lastCall = first && scene.lastCall?.(stage, first);
  const last = lastCall && outcomeOf(lastCall.name);
  const done = last?.result
    ? { result: last.result, edited: !isDeepStrictEqual(last.input, lastCall?.input) }
    : undefined;
  const answer = first ? scene.answer(stage, [first, ...others], done) : words.nothing;
  return {
    due: lastCall && !last ? [{ name: lastCall.name, input: lastCall.input }] : [],
    preface: lastCall?.text,
    answer,
    footer: paragraphs(
      `> ${words.sample}`,
      suggest(scene.next.map((next) => STORY_PROMPTS[next][locale])),
    ),
  };
}
