import 'server-only';
import { z } from 'zod';
import { withoutNote } from '@/lib/core/context/notes';
import { parseJson } from '@/lib/core/json/parse-json';
import { sharedState } from '@/lib/server/state/shared-state';
import type { ToolContext } from '@/lib/tools/tool';
import { REASONS, type Refund } from './company';

export const MAX_REFUNDS = 50;
const LIFETIME_MS = 24 * 60 * 60 * 1000;

export const reason = z.enum(Object.keys(REASONS) as [Refund['reason']]);
const receipt = z.object({
  order_id: z.string(),
  date: z.iso.date(),
  amount: z.number().positive(),
  reason,
  note: z.string().max(200).optional(),
});

const REFUND_TOOL = 'sample_refund_order';
const keyOf = ({ visitor }: ToolContext) => `sample-refunds:${visitor}`;

/**
 * The refunds that this visitor has made, by order. The conversation's own receipts count too, as
 * without Redis another instance may have issued them.
 */
export async function ownRefunds(context: ToolContext): Promise<Map<string, Refund>> {
  const stored = await (await sharedState()).itemsFrom(keyOf(context), 0);
  const told = (context.history ?? [])
    .flatMap(({ steps }) => steps.flatMap(({ calls }) => calls))
    .flatMap(({ name, input, result }) => {
      const json = Object(parseJson(withoutNote(result)));
      if (name === REFUND_TOOL) return json;
      const rows = Object(input).tool === REFUND_TOOL && Array.isArray(json.rows) ? json.rows : [];
      return rows.filter((row: unknown) => Object(row).outcome === 'done');
    });
  const refunds = [...told, ...stored.map(parseJson)].flatMap(
    (one) => receipt.safeParse(one).data ?? [],
  );
  return new Map(refunds.map((refund) => [refund.order_id, refund]));
}

/** Of several refunds of one order at once, only one is kept. Says whether this one was. */
export async function keepRefund(context: ToolContext, refund: Refund): Promise<boolean> {
  const state = await sharedState();
  const { value } = await state.add(`${keyOf(context)}:${refund.order_id}`, 1, LIFETIME_MS);
  if (value === 1) await state.append(keyOf(context), JSON.stringify(refund), LIFETIME_MS);
  return value === 1;
}
