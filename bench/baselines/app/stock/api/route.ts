import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import {
  convertToModelMessages,
  createUIMessageStreamResponse,
  isStepCount,
  streamText,
  tool,
  toUIMessageStream,
} from 'ai';
import { z } from 'zod';

const model = createOpenAICompatible({
  name: 'infly',
  baseURL: process.env.INF_BASE_URL ?? '',
  apiKey: process.env.INF_OPENAPI_API_KEY,
})('inf-chat-int-v1');

const tools = {
  get_time: tool({ inputSchema: z.looseObject({}), execute: () => new Date().toISOString() }),
};

export async function POST(request: Request) {
  const { messages } = await request.json();
  const { stream } = streamText({
    model,
    tools,
    messages: await convertToModelMessages(messages),
    stopWhen: isStepCount(2),
    abortSignal: request.signal,
  });
  return createUIMessageStreamResponse({
    stream: toUIMessageStream({ stream }),
    headers: { 'cache-control': 'no-cache, no-transform' },
  });
}
