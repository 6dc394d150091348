import {
  type ComponentType,
  lazy,
  Suspense,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useMessages } from '@/components/locale';
import type { MarkFigures } from '@/components/markdown/reply-scope';
import { FiguresContext, ReplyScope } from '@/components/markdown/reply-scope';
import { ObjectSource } from '@/components/table/object-source';
import { ApprovalSlot, TableOpener } from '@/components/tool-card/approval-slot';
import { Button } from '@/components/ui/button';
import { useSendContext } from '@/components/use-chat';
import { findTable, reveal, saidUpTo } from '@/lib/client/conversations/history/reveal';
import { continueReply, sendQuestion } from '@/lib/client/conversations/sending/send';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { loadObject } from '@/lib/client/reply/stored-objects';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import type { CallPart, Reply } from '@/lib/core/reply/reply';
import { callsOf, hasResults, textOf } from '@/lib/core/reply/reply';
import { ReplyEnding } from './reply-ending';
import { ReplyView } from './reply-view';

const loadForm = () => import('@/components/approval/approval-form');
const ApprovalForm = lazy<ComponentType<{ live: LiveReply; call: CallPart; onClose?(): void }>>(
  () => loadForm().catch(() => ({ default: FormUnavailable })),
);

const CheckedFigures = lazy(() => import('@/components/figures/checked-figures'));
const DecideAll = lazy(() => import('@/components/approval/decide-all'));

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
    (call: CallPart, onClose?: () => void) =>
      (isLast || call.state === 'done' || onClose) && <ApprovalForm {...{ live, call, onClose }} />,
    [live, isLast],
  );
  const needsForm =
    isLast && reply.status === 'streaming' && reply.specs.some((spec) => spec.asksFirst);
  useEffect(() => {
    if (needsForm) loadForm().catch(() => {});
  }, [needsForm]);

  const waiting =
    isLast && reply.status === 'waiting'
      ? callsOf(reply).filter(({ state }) => state === 'approval')
      : [];
  const { conversationId } = live.record;
  const load = useCallback(
    (object: StoredObject) => loadObject(conversationId, object),
    [conversationId],
  );

  const tableOpener = useCallback(
    (name: string) => {
      const place = findTable(saidUpTo(conversationId, live.id), name);
      return place && (() => reveal(place));
    },
    [conversationId, live],
  );

  const answer = useRef<HTMLDivElement>(null);
  const [mark, setMark] = useState<{ with: MarkFigures }>();
  const isChecked = useMemo(
    () =>
      reply.status !== 'streaming' &&
      /[\d０-９]/.test(textOf(reply)) &&
      saidUpTo(conversationId, live.id).some((said) => 'reply' in said && hasResults(said.reply)),
    [reply, conversationId, live],
  );

  return (
    <ApprovalSlot value={drawForm}>
      <ReplyScope reply={reply} ask={isLast ? (text) => sendQuestion(text, context) : undefined}>
        <ObjectSource value={load}>
          <TableOpener value={tableOpener}>
            <FiguresContext value={isChecked ? mark?.with : undefined}>
              <ReplyView reply={reply} ref={answer} />
            </FiguresContext>
          </TableOpener>
        </ObjectSource>
        {isChecked && (
          <ErrorBoundary fallback={null}>
            <Suspense>
              <CheckedFigures {...{ live, reply, answer }} mark={mark?.with} onMark={setMark} />
            </Suspense>
          </ErrorBoundary>
        )}
      </ReplyScope>
      {waiting.length > 1 && (
        <ErrorBoundary fallback={null}>
          <Suspense>
            <DecideAll live={live} calls={waiting} />
          </Suspense>
        </ErrorBoundary>
      )}
      <ReplyEnding
        reply={reply}
        startedAt={live.createdAt}
        onContinue={isLast && !reply.isOwn ? () => continueReply(live, context) : undefined}
      />
    </ApprovalSlot>
  );
}

/** In place of a form whose code couldn't be fetched. The approval is still waiting after a reload. */
function FormUnavailable() {
  const t = useMessages(commonMessages);
  return (
    <div role="alert" className="flex flex-wrap items-center gap-3 border-t px-4 py-3">
      <p className="flex-1 basis-56 text-sm text-soft leading-6">{t.cannotOpenHint}</p>
      <Button onClick={() => location.reload()}>{t.reload}</Button>
    </div>
  );
}
