import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { Deployment, OfferedModel, OfferedTool } from '@/lib/core/protocol/deployment';
import { getConfig } from '@/lib/server/config/config';
import { listModels, type Model } from '@/lib/server/models/catalogue';
import { dialectOf } from '@/lib/server/models/compatible/dialect';
import type { Tool } from '@/lib/tools/tool';
import { fixedInstructions, VARIABLE_TOKENS } from './instructions';

/** What a chat template writes around the tools and the messages. */
const TEMPLATE_TOKENS = 400;

const offered = new WeakMap<Tool['spec'], OfferedTool>();

export function describeDeployment(tools: Tool[]): Deployment {
  const { INSPECTOR, PUBLIC_ACCESS, STARTER_PROMPTS } = getConfig();
  const models = listModels();
  const reserved = TEMPLATE_TOKENS + VARIABLE_TOKENS + estimateTokens(fixedInstructions());
  return {
    demo: models[0].demo,
    inspector: INSPECTOR ?? !PUBLIC_ACCESS,
    prompts: STARTER_PROMPTS,
    models: models.map((model) => offerModel(model, reserved)),
    tools: tools.map(offerTool),
  };
}

function offerModel(
  { id, label, context, maxOutput, price, endpoint }: Model,
  reserved: number,
): OfferedModel {
  return {
    id,
    label,
    context,
    price,
    supportsTools: endpoint.supportsTools,
    takesTemperature: dialectOf(endpoint).temperature,
    historyTokens: context - maxOutput - reserved,
  };
}

function offerTool({ spec, description, parameters }: Tool): OfferedTool {
  const { name, title } = spec;
  const tool = offered.get(spec) ?? {
    name,
    title,
    tokens: estimateTokens(JSON.stringify({ name, description, parameters })),
  };
  offered.set(spec, tool);
  return tool;
}
