import type { Localized } from '@/lib/core/i18n/locale';
import { sourceStarters } from '@/lib/core/i18n/messages/starters';
import { sharesData } from '@/lib/server/data/store/shared-store';
import { describeSources } from '@/lib/server/tools/registry';
import { TEMPLATE_TOKENS } from './fitting/fit-step';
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
      chooseStarters(tools, user, models[0].demo),
    models: models.map((model) => offerModel(model, tools, user)),
  };
}

function chooseStarters(
  tools: Tool[],
  user: User | undefined,
  isDemo?: boolean,
): Deployment['starters'] {
  const sources = describeSources(user);
  const builtIn = STARTERS.filter(({ tool }) => tools.some(({ spec }) => spec.name === tool));
  if (sources.length === 0) return builtIn;
  const own = sources.find(({ starters }) => starters)?.starters;
  // The demo model can't answer about a source.
  if (own || isDemo) return own ?? builtIn.filter(({ tool }) => tool !== 'get_weather');
  return [0, 1]
    .flatMap((kind) =>
      sources.map(({ name }) => ({ prompt: sourceStarters(name)[kind] as Localized })),
    )
    .slice(0, 4);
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
