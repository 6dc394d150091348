import type { ModelMessage } from 'ai';
import { AppError } from '@/lib/core/errors/app-error';
import { callModel } from '@/lib/server/models/call-model';
import { rememberedShape } from '@/lib/server/models/compatible/negotiate';
import { describeModel } from '@/lib/server/models/infly/infly-models';
import type { FinishedCall, ModelCall, ModelEvent } from '@/lib/server/models/repair/wire';
import { type Check, type Finding, failure } from './check';
import { findWeatherTool } from './weather-check';

type Setup = Omit<ModelCall, 'messages' | 'signal'>;
type Probe = Awaited<ReturnType<typeof probe>>;

const QUESTION: ModelMessage = { role: 'user', content: '上海徐汇滨江今天天气怎么样?' };
/** A figure that the answer can hold only if the model read the result. */
const TEST_TEMPERATURE = '17';
const TIMEOUT_MS = 200_000;

const SHAPE_NAMES = {
  openai: "OpenAI's shape works.",
  infly: "Infly's shape works; OpenAI's was rejected.",
  'infly-without-tools': "Only Infly's shape without tools works: one round of calls per turn.",
};

const SUBJECT_OF_ERROR: Record<string, string> = {
  'bad-key': 'Key',
  'no-balance': 'Key',
  'unknown-model': 'Model',
};

const ok = (subject: string, detail: string): Finding => ({ status: 'ok', subject, detail });

/** Asks the question of Infly's own example, and hands back a result: two requests if all is well. */
export const modelCheck: Check = {
  subject: 'Endpoint',
  async *run({ INF_OPENAPI_API_KEY: apiKey, INF_BASE_URL: baseUrl, INF_MODEL: model, INF_STREAM }) {
    if (!apiKey) {
      const detail = 'No key is set, so the scripted demo model is on.';
      const fix = 'To use Infly, set INF_OPENAPI_API_KEY in .env.local.';
      yield { status: 'skip', subject: 'Key', detail, fix };
      return;
    }

    const { spec, description, parameters } = await findWeatherTool();
    const setup: Setup = {
      endpoint: { baseUrl, apiKey, stream: INF_STREAM },
      model,
      instructions: 'Use the tools to answer. Answer in one short sentence.',
      tools: [{ name: spec.name, description, parameters }],
      temperature: 0,
    };

    let first: Probe;
    try {
      first = await probe(setup, [QUESTION]);
    } catch (error) {
      yield failure(
        (error instanceof AppError && SUBJECT_OF_ERROR[error.code]) || 'Endpoint',
        error,
      );
      return;
    }
    yield ok('Key', `Accepted by ${new URL(baseUrl).host}.`);
    yield ok('Model', `${model} answered.`);
    yield ok('First token', `${first.firstTokenMs} ms`);
    yield judgeUsage(first);
    yield* judgeTools(setup, first);
  },
};

async function probe(setup: Setup, messages: ModelMessage[]) {
  const events: ModelEvent[] = [];
  let sentAt = 0;
  let firstTokenMs: number | undefined;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { calls } = await callModel({ ...setup, messages, signal }, (event) => {
    if (event.type === 'request') sentAt = performance.now();
    else firstTokenMs ??= Math.round(performance.now() - sentAt);
    events.push(event);
  });
  return { calls, events, firstTokenMs };
}

function judgeUsage({ events }: Probe): Finding {
  const usage = events.find((event) => event.type === 'usage');
  if (usage) return ok('Usage', `${usage.inputTokens} tokens in, ${usage.outputTokens} out.`);
  return {
    status: 'warn',
    subject: 'Usage',
    detail: 'Not reported, so exact costs are unknown.',
    fix: 'Use an endpoint that honours stream_options.include_usage, or set INF_STREAM=false.',
  };
}

async function* judgeTools(setup: Setup, first: Probe): AsyncIterable<Finding> {
  const subject = 'Tool call';
  const fix = 'Set INF_MODEL to a model that calls tools, such as inf-chat-int-v1.';
  if (!describeModel(setup.model).supportsTools) {
    yield { status: 'warn', subject, detail: `${setup.model} takes no tools.`, fix };
    return;
  }

  const [call] = first.calls;
  const tool = await findWeatherTool();
  if (!call || !('input' in call) || call.name !== tool.spec.name || !tool.check(call.input).ok) {
    const detail = call ? 'The call was not a valid one.' : 'The model answered without a call.';
    yield { status: 'fail', subject, detail, fix };
    return;
  }
  yield ok(subject, `${call.name} ${JSON.stringify(call.input)}`);
  yield judgeFragments(setup, first);

  const repairs = first.events.find((event) => event.type === 'repairs');
  if (repairs) yield ok('Repaired', repairs.names.join(', '));
  yield await judgeFollowUp(setup, call).catch((error) => failure('Follow-up', error));
}

function judgeFragments({ endpoint }: Setup, { events }: Probe): Finding {
  const subject = 'Fragments';
  if (!endpoint.stream) return { status: 'skip', subject, detail: 'INF_STREAM is false.' };

  const gaps = events.find((event) => event.type === 'call-fragments')?.gaps ?? [];
  const spanMs = gaps.reduce((sum, gap) => sum + gap, 0);
  if (gaps.length > 1)
    return ok(subject, `Arguments came in ${gaps.length} pieces over ${spanMs} ms.`);
  return {
    status: 'fail',
    subject,
    detail: 'Arguments came in one piece, so cards will not fill live.',
    fix: 'Use an endpoint that streams tool calls, or set INF_STREAM=false to accept this.',
  };
}

async function judgeFollowUp(
  setup: Setup,
  call: FinishedCall & { input: object },
): Promise<Finding> {
  const subject = 'Follow-up';
  const ids = { toolCallId: call.id, toolName: call.name };
  const value = `{"location": "上海徐汇滨江", "weather": "晴", "temperature": ${TEST_TEMPERATURE}}`;
  const { events } = await probe(setup, [
    QUESTION,
    { role: 'assistant', content: [{ type: 'tool-call', ...ids, input: call.input }] },
    { role: 'tool', content: [{ type: 'tool-result', ...ids, output: { type: 'text', value } }] },
  ]);

  const answer = events.map((event) => (event.type === 'text' ? event.delta : '')).join('');
  if (answer.includes(TEST_TEMPERATURE))
    return ok(subject, SHAPE_NAMES[rememberedShape(setup) ?? 'openai']);
  return {
    status: 'warn',
    subject,
    detail: "The result was accepted, but the model's answer did not use it.",
    fix: "Check that the server's chat template passes tool messages on to the model.",
  };
}
