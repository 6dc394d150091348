import type { LanguageModelV4Prompt, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { PastStep } from '@/lib/core/context/history';
import { AppError } from '@/lib/core/errors/app-error';
import { callModel, type FinishedCall } from '@/lib/server/models/call-model';
import { CAUTIOUS_PRICE, listModels, type Model } from '@/lib/server/models/catalogue';
import { dialectOf } from '@/lib/server/models/compatible/dialect';
import { writeInstructions } from '@/lib/server/turn/instructions';
import { define } from '@/lib/server/turn/offer/offer-tools';
import { writePrompt } from '@/lib/server/turn/write-prompt';
import { type Check, type Finding, failure } from './check';
import { findWeatherTool } from './weather-check';

type Probe = Awaited<ReturnType<typeof probe>>;

const QUESTION = '上海徐汇滨江今天天气怎么样?';
/** A figure that the answer can hold only if the model read the result. */
const TEST_TEMPERATURE = '17';
const TIMEOUT_MS = 280_000;

const SHAPE_NAMES = {
  openai: "OpenAI's shape works.",
  infly: "Infly's shape works; OpenAI's was rejected.",
  'infly-without-tools': "Only Infly's shape without tools works: one round of calls per turn.",
};

const SUBJECT_OF_ERROR: Record<string, string> = {
  'bad-key': 'Key',
  'model-forbidden': 'Key',
  'tools-not-enabled': 'Tool call',
  'tools-not-supported': 'Tool call',
  'no-balance': 'Key',
  'unknown-model': 'Model',
};

const ok = (subject: string, detail: string): Finding => ({ status: 'ok', subject, detail });

/** Asks the question of Infly's own example, and hands back a result: two requests for each model. */
export const modelCheck: Check = {
  subject: 'Endpoint',
  async *run(config) {
    const [first, ...others] = listModels(config);
    if (first.demo) {
      const detail = 'No model is configured, so the scripted demo model is on.';
      const fix =
        'To use Infly, set INF_OPENAPI_API_KEY in .env.local. docs/models.md has the others.';
      yield { status: 'skip', subject: 'Key', detail, fix };
      return;
    }
    // Infly's models share a key and an address, so one stands for them all.
    const isChecked = (model: Model, index: number, all: Model[]) =>
      all.findIndex(({ endpoint }) => endpoint.settings === model.endpoint.settings) === index ||
      model.id !== model.endpoint.model;
    for (const model of [first, ...others].filter(isChecked)) yield* examine(model);
  },
};

async function* examine(model: Model): AsyncIterable<Finding> {
  const { host } = new URL(model.endpoint.baseUrl);
  let first: Probe;
  try {
    first = await probe(model, []);
  } catch (error) {
    const found = failure(
      (error instanceof AppError && SUBJECT_OF_ERROR[error.code]) || 'Endpoint',
      error,
    );
    yield { ...found, detail: `${model.id}: ${found.detail}` };
    return;
  }
  yield ok('Model', `${model.id} answered.`);
  yield ok('Key', model.endpoint.apiKey ? `Accepted by ${host}.` : `${host} needs none.`);
  yield judgeContext(model);
  yield judgePrice(model);
  yield ok('First token', `${first.firstTokenMs} ms`);
  yield judgeUsage(first);
  yield* judgeTools(model, first);
}

async function probe(model: Model, steps: PastStep[]) {
  const history = [{ messageId: '', question: QUESTION, steps }];
  const prompt: LanguageModelV4Prompt = writePrompt(
    model,
    writeInstructions('Asia/Shanghai'),
    history,
  );
  const tools = [define(findWeatherTool()).tool];
  const abortSignal = AbortSignal.timeout(TIMEOUT_MS);
  const parts: LanguageModelV4StreamPart[] = [];
  let sentAt = 0;
  let firstTokenMs: number | undefined;
  const options = { prompt, tools, maxOutputTokens: model.maxOutput, abortSignal };
  const answer = await callModel(model.language, options, (part) => {
    if (part.type === 'custom' || part.type === 'stream-start') sentAt = performance.now();
    else firstTokenMs ??= Math.round(performance.now() - sentAt);
    parts.push(part);
  });
  return { ...answer, parts, firstTokenMs, end: parts.find((part) => part.type === 'finish') };
}

function judgeContext({ context, contextAssumed, maxOutput }: Model): Finding {
  const detail = `${context} tokens, of which ${maxOutput} are kept for the answer.`;
  if (!contextAssumed) return ok('Context', detail);
  const fix = 'Give the model’s "context" in models.config.json.';
  return { status: 'warn', subject: 'Context', detail: `Assumed to be ${detail}`, fix };
}

function judgePrice({ price, budgetPrice }: Model): Finding {
  const rates = ({ input, output } = CAUTIOUS_PRICE) =>
    `¥${input} in and ¥${output} out per million tokens`;
  if (price) return ok('Price', `${rates(price)}.`);
  if (!budgetPrice) return ok('Price', 'Unknown. The budget leaves out a local or keyless model.');
  const fix = 'Give the model’s "price" in models.config.json.';
  return {
    status: 'warn',
    subject: 'Price',
    detail: `Unknown. The budget counts ${rates()}.`,
    fix,
  };
}

function judgeUsage({ end }: Probe): Finding {
  const [input, output] = [end?.usage.inputTokens.total, end?.usage.outputTokens.total];
  if (input || output) return ok('Usage', `${input} tokens in, ${output} out.`);
  return {
    status: 'warn',
    subject: 'Usage',
    detail: 'Not reported, so exact costs are unknown.',
    fix: 'Use an endpoint that honours stream_options.include_usage, or turn streaming off.',
  };
}

async function* judgeTools(model: Model, first: Probe): AsyncIterable<Finding> {
  const subject = 'Tool call';
  const fix = `Set ${model.endpoint.settings.model} to a model that calls tools, and check that its server’s chat template passes them on.`;
  if (!model.endpoint.supportsTools) {
    yield { status: 'warn', subject, detail: `${model.id} takes no tools.`, fix };
    return;
  }

  const [call] = first.calls;
  const tool = findWeatherTool();
  if (!call || !('input' in call) || call.name !== tool.spec.name || !tool.check(call.input).ok) {
    const detail = call
      ? `The call was not a valid one: ${call.name} ${'input' in call ? JSON.stringify(call.input) : call.malformed}`
      : `The model answered without a call: ${first.text}`;
    yield { status: 'fail', subject, detail: detail.slice(0, 300), fix };
    return;
  }
  yield ok(subject, `${call.name} ${JSON.stringify(call.input)}`);
  yield judgeFragments(model, first);

  const repairs = [first.end?.providerMetadata?.wire?.repairs ?? []].flat();
  if (repairs.length > 0) yield ok('Repaired', repairs.join(', '));
  yield await judgeFollowUp(model, first, call).catch((error) => failure('Follow-up', error));
}

function judgeFragments({ endpoint }: Model, { parts }: Probe): Finding {
  const subject = 'Fragments';
  if (!endpoint.stream) return { status: 'skip', subject, detail: 'Streaming is off.' };

  const wire = parts.find((part) => part.type === 'tool-input-end')?.providerMetadata?.wire;
  // Only the repair joins deltas, and it then says how they came.
  const pieces =
    (wire?.sizes as number[] | undefined) ??
    parts.filter(({ type }) => type === 'tool-input-delta');
  if (pieces.length > 1) return ok(subject, `Arguments came in ${pieces.length} pieces.`);
  return {
    status: 'fail',
    subject,
    detail: 'Arguments came in one piece, so cards will not fill live.',
    fix: 'Use an endpoint that streams tool calls. To accept this, set INF_STREAM=false, or the provider’s "stream": false.',
  };
}

async function judgeFollowUp(
  model: Model,
  { text, reasoning }: Probe,
  call: FinishedCall & { input: object },
): Promise<Finding> {
  const subject = 'Follow-up';
  const result = `{"location": "上海徐汇滨江", "weather": "晴", "temperature": ${TEST_TEMPERATURE}}`;
  const answer = await probe(model, [
    { text, reasoning, calls: [{ ...call, result, failed: false }] },
  ]);
  if (answer.text.includes(TEST_TEMPERATURE))
    return ok(subject, SHAPE_NAMES[dialectOf(model.endpoint).shape ?? 'openai']);
  return {
    status: 'warn',
    subject,
    detail: "The result was accepted, but the model's answer did not use it.",
    fix: "Check that the server's chat template passes tool messages on to the model.",
  };
}
