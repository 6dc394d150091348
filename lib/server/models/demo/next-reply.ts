import { withoutNote } from '@/lib/core/context/notes';
import { demoMessages } from './language/demo-messages';
import { paragraphs } from './language/markdown';
import { calculateSkill } from './skills/calculate-skill';
import { calendarSkill } from './skills/calendar-skill';
import { chartSkill } from './skills/chart-skill';
import { currencySkill } from './skills/currency-skill';
import type { Outcome, Skill } from './skills/skill';
import { timeSkill } from './skills/time-skill';
import { questionFor, understand } from './skills/understand';
import { weatherSkill } from './skills/weather-skill';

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
  calls: { name: string; input: unknown }[];
}

/** The script's next step: the calls that remain to be made, or else its answer. */
export async function nextReply({ messages, tools = [] }: CompletionRequest): Promise<Reply> {
  const questions = messages.filter(({ role }) => role === 'user');
  const understanding = understand(questions.map(textOf), SKILLS, todayOf(messages));
  const { question, skills: asked } = understanding;
  const words = demoMessages[question.locale];
  if (asked.length === 0) return { text: words.script, calls: [] };

  const outcomes = outcomesOf(
    messages.slice(messages.findLastIndex(({ role }) => role === 'user')),
  );
  const outcomesFor = (skill: Skill) => outcomes.filter(({ tool }) => tool === skill.tool);
  const isOffered = (skill: Skill) => tools.some((tool) => tool.function.name === skill.tool);

  const calls: Reply['calls'] = [];
  for (const skill of asked.filter((skill) => isOffered(skill) && !outcomesFor(skill).length)) {
    const inputs = await skill.plan(questionFor(skill, understanding), outcomes);
    calls.push(...inputs.map((input) => ({ name: skill.tool, input })));
  }
  if (calls.length > 0) return { text: '', calls };

  const answers = asked.map((skill) =>
    isOffered(skill) || outcomesFor(skill).length > 0
      ? skill.answer(questionFor(skill, understanding), outcomesFor(skill), outcomes)
      : words.toolMissing(skill.tool),
  );
  return { text: paragraphs(...(await Promise.all(answers))), calls: [] };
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
      const made = { tool: call.name, input: JSON.parse(call.arguments) };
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
