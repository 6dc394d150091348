import type { Localized } from '@/lib/core/i18n/locale';

export interface ModelInfo {
  id: string;
  label: Localized;
  contextTokens: number;
  supportsTools: boolean;
  /** Input and output cost the same. */
  cnyPerMillionTokens: number;
}

/** The most that one response may hold, and so the room that a prompt has to leave. */
export const ANSWER_TOKENS = 4096;

/** Infly says "32k". The lower reading of that is the safe one. */
const CONTEXT_TOKENS = 32_000;

export const INFLY_MODELS: readonly ModelInfo[] = [
  {
    id: 'inf-chat-int-v1',
    label: { en: 'Infly Tools', zh: 'Infly 工具版' },
    contextTokens: CONTEXT_TOKENS,
    supportsTools: true,
    cnyPerMillionTokens: 20,
  },
  {
    id: 'inf-chat-v1',
    label: { en: 'Infly General', zh: 'Infly 通用版' },
    contextTokens: CONTEXT_TOKENS,
    supportsTools: false,
    cnyPerMillionTokens: 10,
  },
  {
    id: 'inf-chat-fin-v1',
    label: { en: 'Infly Finance', zh: 'Infly 金融版' },
    contextTokens: CONTEXT_TOKENS,
    supportsTools: false,
    cnyPerMillionTokens: 20,
  },
  {
    id: 'inf-med-chat-v1',
    label: { en: 'Infly Medicine', zh: 'Infly 医疗版' },
    contextTokens: CONTEXT_TOKENS,
    supportsTools: false,
    cnyPerMillionTokens: 20,
  },
];

export function describeModel(id: string): ModelInfo {
  return (
    INFLY_MODELS.find((model) => model.id === id) ?? {
      id,
      label: { en: id, zh: id },
      contextTokens: CONTEXT_TOKENS,
      supportsTools: true,
      cnyPerMillionTokens: 20,
    }
  );
}

export function costCny(model: string, tokens: number): number {
  return (tokens * describeModel(model).cnyPerMillionTokens) / 1e6;
}
