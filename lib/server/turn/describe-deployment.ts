import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { Deployment, OfferedModel } from '@/lib/core/protocol/deployment';
import { getConfig } from '@/lib/server/config/config';
import { DEMO_MODEL, demoFetch } from '@/lib/server/models/demo/demo-fetch';
import { ANSWER_TOKENS, describeModel, INFLY_MODELS } from '@/lib/server/models/infly/infly-models';
import type { Endpoint } from '@/lib/server/models/repair/wire';
import type { Tool } from '@/lib/tools/tool';
import { fixedInstructions, VARIABLE_TOKENS } from './instructions';

/** What a chat template writes around the tools and the messages. */
const TEMPLATE_TOKENS = 400;

export function modelEndpoint(): Endpoint {
  const { INF_BASE_URL: baseUrl, INF_OPENAPI_API_KEY: apiKey, INF_STREAM: stream } = getConfig();
  return apiKey
    ? { baseUrl, apiKey, stream }
    : { baseUrl: 'https://demo.invalid/v1', apiKey: 'demo-needs-no-key', stream, fetch: demoFetch };
}

export function describeDeployment(tools: Tool[]): Deployment {
  const { INF_OPENAPI_API_KEY, INSPECTOR, PUBLIC_ACCESS, STARTER_PROMPTS } = getConfig();
  const demo = !INF_OPENAPI_API_KEY;
  return {
    demo,
    inspector: INSPECTOR ?? !PUBLIC_ACCESS,
    prompts: STARTER_PROMPTS,
    models: (demo ? [DEMO_MODEL] : offeredModelIds()).map(offer),
    tools: tools.map(({ spec: { name, title }, description, parameters }) => ({
      name,
      title,
      tokens: estimateTokens(JSON.stringify({ name, description, parameters })),
    })),
  };
}

/** A default model that isn't Infly's means another endpoint, which won't have Infly's others. */
function offeredModelIds(): string[] {
  const first = getConfig().INF_MODEL;
  const listed: string[] = INFLY_MODELS.map(({ id }) => id);
  return listed.includes(first) ? [...new Set([first, ...listed])] : [first];
}

function offer(id: string): OfferedModel {
  const { label, supportsTools, contextTokens } = describeModel(id);
  const reserved =
    ANSWER_TOKENS + TEMPLATE_TOKENS + VARIABLE_TOKENS + estimateTokens(fixedInstructions());
  return { id, label, supportsTools, historyTokens: contextTokens - reserved };
}
