import 'server-only';
import { bigint, customType, integer, pgTable, text } from 'drizzle-orm/pg-core';

const bytea = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

export const heads = pgTable('infly_history_heads', {
  visitor: text('owner').notNull(),
  id: text().notNull(),
  revision: bigint({ mode: 'number' }).notNull(),
  /** JSON as text, because jsonb refuses a title with a NUL or half an emoji. */
  head: text().notNull(),
});

export const parts = pgTable('infly_history_parts', {
  visitor: text('owner').notNull(),
  conversationId: text('conversation_id').notNull(),
  key: text().notNull(),
  index: integer().notNull(),
  bytes: bytea().notNull(),
});
