import 'server-only';
import { customType } from 'drizzle-orm/pg-core';

/** Postgres refuses a whole query for one of these. */
export const withoutNul = (text: string) => text.replaceAll('\0', '\ufffd');

/** A column for text that someone else wrote. */
export const anyText = customType<{ data: string }>({
  dataType: () => 'text',
  toDriver: withoutNul,
});
