import { z } from 'zod';
import { parseJson } from '@/lib/core/json/parse-json';

export const DEFAULT_APP_NAME = 'Infly Chat';

const prompt = z.string().trim().min(1);
const label = z.union([prompt, z.object({ en: prompt, zh: prompt })]);
const prompts = z.array(label).min(1);

/** A prompt may itself begin with a bracket, as in `[VIP] Where is my order?`. */
function readPrompts(text: string, context: z.RefinementCtx) {
  try {
    const list = /^\[\s*["{\]]/.test(text)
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
  APP_HEADLINE: z
    .string()
    .max(400, 'must be 400 characters at most')
    .transform((text) => (/^\{\s*"/.test(text) ? parseJson(text) : text))
    .refine((value) => label.safeParse(value).success, 'must be text, or JSON with "en" and "zh"')
    .pipe(label)
    .optional(),
  APP_INSTRUCTIONS: z.string().max(8000, 'must be 8,000 characters at most').optional(),
  STARTER_PROMPTS: z.string().transform(readPrompts).optional(),
};
