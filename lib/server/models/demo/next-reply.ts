import { withoutNote } from '@/lib/core/context/notes';
import { DECLINED } from '@/lib/core/context/read-history';
import { hasHan } from '@/lib/tools/weather/places/names';
import { demoMessages } from './language/demo-messages';
import { paragraphs, suggest } from './language/markdown';
import { calculateSkill } from './skills/calculate-skill';
import { calendarSkill } from './skills/calendar-skill';
import { chartSkill } from './skills/chart-skill';
import { currencySkill } from './skills/currency-skill';
import type { Call, Done, Plan, Question, Skill } from './skills/skill';
import { timeSkill } from './skills/time-skill';
import { weatherSkill } from './skills/weather-skill';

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

export interface Reply {
  text: string;
  calls: Call[];
  /** It only offers prompts, which nobody should have to wait for. */
  atOnce?: boolean;
}

/** A call made in this turn, with the tool's result or the text of its error. */
type Outcome = Call & ({ result: unknown } | { error: string });

/** The script's next step: the calls that remain to be made, or else its answer. */
export async function nextReply({ messages, tools = [] }: CompletionRequest): Promise<Reply> {
  const question = lastQuestion(messages);
  const words = demoMessages[question.locale];
  const plan = await planFor(question);
  if (!plan) {
    const text = paragraphs(words.script, suggest(words.prompts), words.getKey);
    return { text, calls: [], atOnce: true };
  }

  const outcomes = outcomesOf(
    messages.slice(messages.findLastIndex(({ role }) => role === 'user')),
  );
  const done = outcomes.filter(
    (one): one is Call & Done => one.name === plan.tool && 'result' in one,
  );
  const [first, ...rest] = done;
  const due = [
    ...plan.inputs.map((input) => ({ name: plan.tool, input })),
    ...(first && plan.lastCall ? [plan.lastCall(done)] : []),
  ].filter(({ name }) => !outcomes.some((outcome) => outcome.name === name));
  const missing = due.find(({ name }) => !tools.some((tool) => tool.function.name === name));
  if (due.length > 0 && !missing) return { text: '', calls: due };

  // The model is told of an error in English only, while the card has it in both languages.
  const error = outcomes.find((outcome) => 'error' in outcome)?.error;
  const text = paragraphs(
    first && plan.answer([first, ...rest]),
    error !== undefined && (error.includes(DECLINED) ? words.declined : words.failed),
    missing && words.toolMissing(missing.name),
  );
  return { text, calls: [] };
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
      const content = textOf(turn.find((message) => message.tool_call_id === id));
      const made = { name: call.name, input: JSON.parse(call.arguments) };
      try {
        return { ...made, result: JSON.parse(content) };
      } catch {
        return { ...made, error: content };
      }
    });
}

function textOf(message?: WireMessage): string {
  const content = message?.content ?? '';
  return withoutNote(
    typeof content === 'string' ? content : content.map((part) => part.text).join(''),
  );
}
