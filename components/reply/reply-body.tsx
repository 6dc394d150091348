import { type ComponentType, lazy, useCallback, useEffect } from 'react';
import { FormUnavailable } from '@/components/approval/form-unavailable';
import { ApprovalSlot } from '@/components/tool-card/approval-slot';
import { useSendContext } from '@/components/use-chat';
import { continueReply, regenerate } from '@/lib/client/conversations/sending/send';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { type CallPart, type Reply, refusesApproval } from '@/lib/core/reply/reply';
import { ReplyEnding } from './reply-ending';
import { ReplyView } from './reply-view';

const loadForm = () => import('@/components/approval/approval-form');
const ApprovalForm = lazy<ComponentType<{ live: LiveReply; call: CallPart }>>(() =>
  loadForm().catch(() => ({ default: FormUnavailable })),
);

interface ReplyBodyProps {
  live: LiveReply;
  /** What is shown of it, which slow motion holds back. */
  reply: Reply;
  /** Only the last reply of a branch can go on. */
  isLast: boolean;
}

/** A reply with the controls that take it further: its approval forms, Retry and Continue. */
export function ReplyBody({ live, reply, isLast }: ReplyBodyProps) {
  const context = useSendContext();
  const drawForm = useCallback(
    (call: CallPart) => <ApprovalForm live={live} call={call} />,
    [live],
  );
  const needsForm =
    isLast && reply.status === 'streaming' && reply.specs.some((spec) => spec.asksFirst);
  useEffect(() => {
    if (needsForm) loadForm().catch(() => {});
  }, [needsForm]);

  const goOn = refusesApproval(reply.problem) ? regenerate : continueReply;
  return (
    <ApprovalSlot value={isLast ? drawForm : undefined}>
      <ReplyView reply={reply} />
      <ReplyEnding reply={reply} onContinue={isLast ? () => goOn(live, context) : undefined} />
    </ApprovalSlot>
  );
}
