import { sharesData } from '@/lib/server/data/store/shared-store';
import { describeSources } from '@/lib/server/tools/registry';
import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { STARTERS } from '@/lib/core/i18n/messages/starters';
import type { Deployment, OfferedModel } from '@/lib/core/protocol/deployment';
import { MAX_REQUEST_BYTES } from '@/lib/core/protocol/limits';
import type { User } from '@/lib/core/protocol/user';
import { describeAccount } from '@/lib/server/access/people';
import { getConfig } from '@/lib/server/config/config';
import { hasDatabase } from '@/lib/server/database/database';
import { listModels, type Model } from '@/lib/server/models/catalogue';
import { dialectOf } from '@/lib/server/models/compatible/dialect';
import type { Tool } from '@/lib/tools/tool';
import { fixedInstructions, VARIABLE_TOKENS } from './instructions';
import { enableTools } from './offer/enable-tools';
import { offerTools, sumTokens } from './offer/offer-tools';

/** What a chat template writes around the tools and the messages. */
export const TEMPLATE_TOKENS = 400;

export function describeDeployment(tools: Tool[], user?: User): Deployment {
  const models = listModels();
  return {
    demo: models[0].demo,
    inspector: hasInspector(),
    feedback: hasDatabase(),
    user: user && describeAccount(user),
    syncsHistory: user !== undefined && hasDatabase(),
    maxRequestBytes: maxRequestBytes(),
    takesParts: sharesData(),
    starters:
      getConfig().STARTER_PROMPTS?.map((prompt) => ({ prompt })) ??
      describeSources(user).find(({ starters }) => starters)?.starters ??
      STARTERS.filter(({ tool }) => tools.some(({ spec }) => spec.name === tool)),
    models: models.map((model) => offerModel(model, tools, user)),
  };
}

export function hasInspector(): boolean {
  const { INSPECTOR, PUBLIC_ACCESS } = getConfig();
  return INSPECTOR ?? !PUBLIC_ACCESS;
}

export function maxRequestBytes(): number {
  return MAX_REQUEST_BYTES[process.env.VERCEL ? 'vercel' : 'own'];
}

export function historyTokens({ context, maxOutput }: Model): number {
  return (
    context - maxOutput - TEMPLATE_TOKENS - VARIABLE_TOKENS - estimateTokens(fixedInstructions())
  );
}

function offerModel(model: Model, all: Tool[], user?: User): OfferedModel {
  const { id, label, context, price, takesImages, endpoint } = model;
  const { tools, notes } = enableTools(all, model, [], user);
  return {
    id,
    label,
    context,
    price,
    takesImages,
    supportsTools: endpoint.supportsTools,
    takesTemperature: dialectOf(endpoint).temperature,
    historyTokens: historyTokens(model),
    toolTokens: sumTokens(offerTools(model, { tools })) + estimateTokens(notes),
  };
}
