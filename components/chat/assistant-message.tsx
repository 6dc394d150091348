import { memo, useSyncExternalStore } from 'react';
import { useMessages } from '@/components/locale';
import { ReplyBody } from '@/components/reply/reply-body';
import { ReplyFacts } from '@/components/reply/reply-facts';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { attachMessages } from '@/lib/core/i18n/messages/attach';
import { wordsOf } from '@/lib/core/reply/words-of';
import { ReplyActions } from './reply-actions';
import { useDrawn } from './use-drawn';
import { type VersionPlace, VersionSwitch } from './version-switch';
import { Warning } from './warning';

/** What Markdown writes around words, and Find doesn't expect between them. */
const MARKS = /(?<! )\*+|\*+(?! )|~~|`|\b_+|_+\b|\[(?=[^[\]]*\]\()|\]\([^()]*\)/g;

export const AssistantMessage = memo(function AssistantMessage({
  live,
  isLast,
  wanted,
  ...place
}: VersionPlace & { live: LiveReply; isLast: boolean; wanted: boolean }) {
  const t = useMessages(attachMessages);
  const { unsent } = live.record;
  const reply = useSyncExternalStore(live.subscribe, live.getReply, live.getReply);
  const drawn = useDrawn(wanted);

  return (
    <div
      data-role="assistant"
      data-message={live.id}
      data-status={reply.status}
      className="message reading-column pt-1.5"
    >
      {drawn ? (
        <>
          {unsent && <Warning>{t.unsent(unsent)}</Warning>}
          <ReplyBody live={live} reply={reply} isLast={isLast} />
          <div className="mt-1.5 -ml-2 flex min-h-9 pointer-coarse:min-h-11 flex-wrap items-center print:hidden">
            <VersionSwitch messageId={live.id} {...place} />
            {reply.status !== 'streaming' && (
              <>
                <ReplyActions live={live} reply={reply} />
                <ReplyFacts reply={reply} />
              </>
            )}
          </div>
        </>
      ) : (
        // For screen readers and a phone's Find. Either brings it near the screen, which draws it.
        <p className="whitespace-pre-wrap text-transparent">{wordsOf(reply).replace(MARKS, '')}</p>
      )}
    </div>
  );
});
