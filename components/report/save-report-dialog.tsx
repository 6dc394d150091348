import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Dialog } from '@/components/ui/dialog';
import { getThread } from '@/lib/client/conversations/state/chat-store';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { draftReport } from '@/lib/client/report/draft-report';
import { saveReport } from '@/lib/client/report/stored-report';
import { reportMessages } from '@/lib/core/i18n/messages/report';
import { ReportEditor } from './report-editor';

export default function SaveReportDialog({ live, onClose }: { live: LiveReply; onClose(): void }) {
  const t = useMessages(reportMessages);
  const { conversationId } = live.record;
  const [draft] = useState(() => {
    const thread = getThread(conversationId);
    return thread && draftReport(thread, live);
  });
  if (!draft) {
    return (
      <Dialog title={t.saveTitle} onClose={onClose}>
        <p className="text-sm text-soft">{t.nothing}</p>
      </Dialog>
    );
  }
  return (
    <ReportEditor
      {...{ conversationId, onClose }}
      heading={t.saveTitle}
      draftName={`${conversationId}:${live.id}:report`}
      stored={draft.run}
      unfound={draft.unfound}
      fixed={draft.fixed}
      onSave={(report) => saveReport(conversationId, { ...draft.run, report }, draft)}
    />
  );
}
