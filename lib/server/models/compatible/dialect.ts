import { LRUCache } from 'lru-cache';
import type { Endpoint } from '../http/endpoint';
import type { FollowUpShape } from '../infly/follow-up-shapes';
import { isInflyModel } from '../infly/infly-models';

/** How one endpoint's idea of an OpenAI request differs from the others'. */
export interface Dialect {
  limitField: 'max_tokens' | 'max_completion_tokens';
  temperature: boolean;
  streamOptions: boolean;
  /** Without `tool_stream`, GLM sends arguments in one piece. */
  toolStream: boolean;
  /** Whether `reasoning_content` goes back. If unset, it does once the model has written any. */
  reasoning?: boolean;
  /** It thinks unless it is told not to, which can use up the answer's tokens. A model's `body` overrules this. */
  thinksUnasked?: boolean;
  /** It takes tools only with `reasoning_effort: "none"`. */
  toolsWithoutReasoning?: boolean;
  /** A question may not follow a tool's result directly. */
  answersResults: boolean;
  /** How tool results were last taken, if not in OpenAI's shape. */
  shape?: FollowUpShape;
}

const STANDARD: Dialect = {
  limitField: 'max_tokens',
  temperature: true,
  streamOptions: true,
  toolStream: false,
  answersResults: false,
};

/** By the host or the model's name, so that a known service refuses nothing on first contact. */
const KNOWN: [RegExp, Partial<Dialect>][] = [
  [/deepseek/, { reasoning: true }],
  [/^api\.deepseek\.com (?!.*reasoner)/, { thinksUnasked: true }],
  [/ gpt-5\.6/, { toolsWithoutReasoning: true }],
  [/kimi|moonshot/, { reasoning: true, temperature: false }],
  [/api\.openai\.com/, { limitField: 'max_completion_tokens' }],
  [/[ /](gpt-([5-9]|[1-2]\d)|o\d)\b/, { limitField: 'max_completion_tokens', temperature: false }],
  [
    /(mi[sx]|magis|minis|codes|devs)tral/,
    { reasoning: false, streamOptions: false, answersResults: true },
  ],
  [/bigmodel\.cn|api\.z\.ai|\bglm/, { toolStream: true }],
];

/** By the words of a refusal, for a service under a name that the table above doesn't know. */
const LESSONS: [RegExp, Partial<Dialect>][] = [
  [/max_tokens.*max_completion_tokens/s, { limitField: 'max_completion_tokens' }],
  [/tools.*reasoning_effort.*none/s, { toolsWithoutReasoning: true }],
  [/temperature/, { temperature: false }],
  [/stream_options/, { streamOptions: false }],
  [/tool_stream/, { toolStream: false }],
  [/^(?=.*reasoning_content)(?=.*(missing|must|required))/is, { reasoning: true }],
  [/^(?=.*reasoning_content)(?!.*(missing|must|required))/is, { reasoning: false }],
  [/role .user. after role .tool/, { answersResults: true }],
];

// What was learnt expires after an hour even if it is in use, so an upgraded server gets the
// standard form again.
const learnt = new LRUCache<string, Partial<Dialect>>({ max: 100, ttl: 3_600_000 });
const keyOf = ({ baseUrl, model }: Endpoint) => `${baseUrl} ${model}`;

export function dialectOf(endpoint: Endpoint): Dialect {
  const name = `${new URL(endpoint.baseUrl).host} ${endpoint.model}`.toLowerCase();
  const known = KNOWN.filter(([pattern]) => pattern.test(name)).map(([, traits]) => traits);
  const infly = isInflyModel(endpoint.model) && { reasoning: false };
  return Object.assign({}, STANDARD, ...known, infly, learnt.get(keyOf(endpoint)));
}

/** What a refusal says to change, if anything that `dialect` doesn't do already. */
export function lessonOf(complaint: string, dialect: Dialect): Partial<Dialect> | undefined {
  const isNew = (traits: object) =>
    Object.entries(traits).some(([trait, value]) => dialect[trait as keyof Dialect] !== value);
  return LESSONS.find(([pattern, traits]) => pattern.test(complaint) && isNew(traits))?.[1];
}

export function remember(endpoint: Endpoint, traits: Partial<Dialect>) {
  learnt.set(keyOf(endpoint), { ...learnt.get(keyOf(endpoint)), ...traits });
}
