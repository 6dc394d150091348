import { withoutNote } from '@/lib/core/context/notes';
import { DECLINED } from '@/lib/core/context/read-history';
import { STORY_STARTERS } from '@/lib/core/i18n/messages/starters';
import { parseJson } from '@/lib/core/json/parse-json';
import { getConfig, hasSampleCompany } from '@/lib/server/config/config';
import { hasHan } from '@/lib/tools/weather/places/names';
import { demoMessages } from './language/demo-messages';
import { paragraphs, suggest } from './language/markdown';
import { calculateSkill } from './skills/calculate-skill';
import { calendarSkill } from './skills/calendar-skill';
import { chartSkill } from './skills/chart-skill';
import { currencySkill } from './skills/currency-skill';
import type { Call, Done, Move, Outcome, Plan, Question, Skill } from './skills/skill';
import { timeSkill } from './skills/time-skill';
import { weatherSkill } from './skills/weather-skill';
import { tellStory } from './story/tell-story';

const MAX_QUESTION_LENGTH = 500;
const MAX_FOLLOW_UPS = 20;
const SKILLS: Skill[] = [
  weatherSkill,
  timeSkill,
  chartSkill,
  calendarSkill,
  currencySkill,
  calculateSkill,
];

interface WireMessage {
  role: string;
  content?: string | { text?: string }[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface CompletionRequest {
  messages: WireMessage[];
  tools?: { function: { name: string } }[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
}

export interface ScriptedStep {
  text: string;
  calls: Call[];
  /** It only offers prompts, which nobody should have to wait for. */
  atOnce?: boolean;
}

/** The script's next step: the calls that remain to be made, or else its answer. */
export async function nextReply({
  messages,
  tools = [],
}: CompletionRequest): Promise<ScriptedStep> {
  const question = lastQuestion(messages);
  const words = demoMessages[question.locale];
  const offered = tools.map((tool) => tool.function.name);
  const outcomes = outcomesOf(
    messages.slice(messages.findLastIndex(({ role }) => role === 'user')),
  );
  const move = tellStory(question, outcomes, offered) ?? (await followPlan(question, outcomes));
  if (!move) {
    const story = STORY_STARTERS.map(({ prompt }) => prompt[question.locale]);
    const prompts = hasSampleCompany(getConfig()) ? story : words.prompts;
    const text = paragraphs(words.script, suggest(prompts), words.getKey);
    return { text, calls: [], atOnce: true };
  }

  const { due, preface = '', answer, footer } = move;
  const missing = due.find(({ name }) => !offered.includes(name));
  if (due.length > 0 && !missing) return { text: preface, calls: due };

  // The model is told of an error in English only, while the card has it in both languages.
  const error = outcomes.find(({ result }) => result === undefined)?.told;
  const text = paragraphs(
    answer,
    error !== undefined && (error.includes(DECLINED) ? words.declined : words.failed),
    missing && words.toolMissing(missing.name),
    footer,
  );
  return { text, calls: [] };
}

async function followPlan(question: Question, outcomes: Outcome[]): Promise<Move | undefined> {
  const plan = await planFor(question);
  if (!plan) return undefined;
  const done = outcomes.filter(
    (one): one is Outcome & Done => one.name === plan.tool && one.result !== undefined,
  );
  const [first, ...rest] = done;
  const due = [
    ...plan.inputs.map((input) => ({ name: plan.tool, input })),
    ...(first && plan.lastCall ? [plan.lastCall(done)] : []),
  ].filter(({ name }) => !outcomes.some((outcome) => outcome.name === name));
  return { due, answer: first && plan.answer([first, ...rest]) };
}

async function planFor(question: Question): Promise<Plan | undefined> {
  for (const skill of SKILLS) {
    const plan = await skill(question);
    if (plan) return plan;
  }
}

function lastQuestion(messages: WireMessage[]): Question {
  const today = todayOf(messages);
  let question: Question = { text: '', locale: 'en', today };
  for (const message of messages.filter(({ role }) => role === 'user').slice(-MAX_FOLLOW_UPS)) {
    const text = textOf(message).trim();
    // "What's the weather in 上海?" is English.
    const locale = hasHan(text) && !/^[a-z’']+ [a-z]/i.test(text) ? 'zh' : 'en';
    question = {
      text: text.length > MAX_QUESTION_LENGTH ? '' : text,
      locale,
      today,
      previous: question,
    };
  }
  return question;
}

/** Like a model, the script learns the visitor's date from its instructions. */
function todayOf(messages: WireMessage[]): string {
  const told = messages
    .map(textOf)
    .join('\n')
    .match(/Today is \w+, (\w+ \d+, \d{4})\./)?.[1];
  return (new Date(`${told} UTC`).toJSON() ?? new Date().toJSON()).slice(0, 10);
}

function outcomesOf(turn: WireMessage[]): Outcome[] {
  return turn
    .flatMap((message) => message.tool_calls ?? [])
    .map(({ id, function: call }) => {
      const told = contentOf(turn.find((message) => message.tool_call_id === id));
      const input = JSON.parse(call.arguments);
      // A long result is its wrapper on one line, and then a description of its tables.
      const result = parseJson(told.split('\n', 1)[0] ?? '');
      return { name: call.name, input, told, result };
    });
}

function contentOf(message?: WireMessage): string {
  const content = message?.content ?? '';
  return typeof content === 'string' ? content : content.map((part) => part.text).join('');
}

const textOf = (message?: WireMessage) =>
  withoutNote(contentOf(message).replace(/^.*Their new message follows\.\s*/s, ''));
