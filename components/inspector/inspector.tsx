import { X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useMessages } from '@/components/locale';
import { ReplyFacts } from '@/components/reply/reply-facts';
import { IconButton } from '@/components/ui/button';
import { Modal } from '@/components/ui/dialog';
import { readSteps } from '@/lib/client/inspector/read-steps';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { inspectorMessages } from '@/lib/core/i18n/messages/inspector';
import { StepDetails } from './step-details';
import { Waterfall } from './waterfall';

const REFRESH_MS = 200;

const inspect = (live: LiveReply) => ({
  reply: live.getReply(),
  steps: readSteps(live.record.events),
});

/** Reading the whole log for every token would slow the chat beside it. */
function useInspection(live: LiveReply) {
  const [inspection, setInspection] = useState(() => inspect(live));
  useEffect(() => {
    const timer = setInterval(() => {
      setInspection((last) => (last.reply === live.getReply() ? last : inspect(live)));
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [live]);
  return inspection;
}

export default function Inspector({ live, onClose }: { live: LiveReply; onClose(): void }) {
  const t = useMessages(inspectorMessages);
  const { close } = useMessages(commonMessages);
  const { reply, steps } = useInspection(live);
  const [docked] = useState(() => matchMedia('(width >= 72rem)').matches);

  const panel = (
    <>
      <div className="flex h-13 shrink-0 items-center border-b pr-2.5 pl-4">
        <h2 className="flex-1 font-semibold text-sm">{t.title}</h2>
        <IconButton label={close} onClick={onClose}>
          <X />
        </IconButton>
      </div>
      <div className="min-h-0 flex-1 divide-y overflow-y-auto text-sm *:p-4">
        <section>
          <h3 className="font-medium">{t.timeline}</h3>
          <div className="-ml-2 mb-3 leading-6">
            <ReplyFacts reply={reply} />
          </div>
          {steps.length > 0 ? (
            <Waterfall steps={steps} />
          ) : (
            <p className="text-muted">{t.noSteps}</p>
          )}
        </section>
        {steps.map((step, index) => (
          <StepDetails
            // biome-ignore lint/suspicious/noArrayIndexKey: steps are only ever added at the end.
            key={index}
            number={index + 1}
            step={step}
            demo={reply.demo}
            conversationId={live.record.conversationId}
          />
        ))}
      </div>
    </>
  );

  return docked ? (
    <aside
      aria-label={t.title}
      className="flex w-[min(30rem,36vw)] shrink-0 animate-rise flex-col border-l bg-surface"
    >
      {panel}
    </aside>
  ) : (
    <Modal
      aria-label={t.title}
      onClose={onClose}
      className="ml-auto h-dvh max-h-none w-[min(30rem,100vw)] max-w-none flex-col bg-surface shadow-float open:flex"
    >
      {panel}
    </Modal>
  );
}
