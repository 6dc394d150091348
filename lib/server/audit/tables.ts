import 'server-only';
import { bigint, doublePrecision, pgTable, text, timestamp, uuid } from 'drizzle-orm/pg-core';
import { OUTCOMES } from '@/lib/core/protocol/admin';
import { anyText } from '@/lib/server/database/any-text';

export const audit = pgTable('infly_audit', {
  id: bigint({ mode: 'number' }).generatedAlwaysAsIdentity().primaryKey(),
  /** Given by the server, so that writing an entry again updates it. The log calls it `id`. */
  key: uuid().notNull(),
  time: timestamp({ withTimezone: true }).notNull().defaultNow(),
  visitor: text().notNull(),
  email: anyText(),
  conversation: anyText(),
  turn: anyText().notNull(),
  model: text(),
  tool: anyText().notNull(),
  // Not `jsonb`, which reorders keys and refuses some strings.
  proposed: text(),
  approved: text(),
  outcome: text({ enum: OUTCOMES }).notNull(),
  result: anyText(),
});

/** A row for each turn. */
export const usage = pgTable('infly_usage', {
  key: uuid().primaryKey(),
  time: timestamp({ withTimezone: true }).notNull().defaultNow(),
  visitor: text().notNull(),
  email: anyText(),
  model: text().notNull(),
  inputTokens: bigint('input_tokens', { mode: 'number' }).notNull(),
  outputTokens: bigint('output_tokens', { mode: 'number' }).notNull(),
  costCny: doublePrecision('cost_cny'),
});
