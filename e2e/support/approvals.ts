import { question } from './visitor';

export const REFUND = { order: 'A-1', amount: 120 };

/** Gets the model to propose a refund, and resolves with the history that approves it. */
export async function proposeRefund(visitor, infly) {
  const events = await visitor.start('Refund');
  (await infly.next()).call('shop_refund', REFUND).finish();
  const [request] = (await events.toEnd()).of('tool-approval-request');
  return (changes = {}) => [
    question('Refund'),
    {
      role: 'assistant',
      parts: [
        {
          type: 'tool-shop_refund',
          toolCallId: request.toolCallId,
          input: REFUND,
          state: 'approval-responded',
          approval: { id: request.approvalId, approved: true },
          ...changes,
        },
      ],
    },
  ];
}
