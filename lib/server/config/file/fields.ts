import { z } from 'zod';

export const flag = z.boolean({ error: 'must be true or false' });
export const text = z.string({ error: 'must be text' });
export const filledText = text.trim().min(1, 'must not be empty');
export const scalar = z
  .union([text, z.number(), flag], { error: 'must be text' })
  .transform(String);
export const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item, { error: 'must be a list' });
export const mapOf = <Value extends z.ZodType>(value: Value) =>
  z.record(z.string(), value, { error: 'must be an object' }).default({});

export const anObject = { error: 'must be an object' };

export const apiKey = text.regex(/^[\x21-\x7e]+$/, 'must be plain ASCII with no spaces');
