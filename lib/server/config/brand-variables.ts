import { z } from 'zod';

export const DEFAULT_APP_NAME = 'Infly Chat';

const prompt = z.string().trim().min(1);
const prompts = z.array(z.union([prompt, z.object({ en: prompt, zh: prompt })])).min(1);

function readPrompts(text: string, context: z.RefinementCtx) {
  try {
    const list = text.startsWith('[')
      ? JSON.parse(text)
      : text.split(/[|\n]/).filter((line) => line.trim());
    return prompts.parse(list);
  } catch {
    context.addIssue(
      'must be prompts separated by |, or a JSON list of texts or {"en", "zh"} pairs',
    );
    return z.NEVER;
  }
}

/** What an owner sets to make the chat their own. */
export const brandVariables = {
  APP_NAME: z.string().max(60, 'must be 60 characters at most').default(DEFAULT_APP_NAME),
  // In a .env file an unquoted # starts a comment, so the colour may be given without it.
  ACCENT_COLOR: z
    .string()
    .regex(/^#?([\da-f]{3}){1,2}$/i, 'must be a hex colour, such as 0f766e')
    .transform((colour) => `#${colour.replace('#', '')}`)
    .optional(),
  APP_INSTRUCTIONS: z.string().max(8000, 'must be 8,000 characters at most').optional(),
  STARTER_PROMPTS: z.string().transform(readPrompts).optional(),
};
