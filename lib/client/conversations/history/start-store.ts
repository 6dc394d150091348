import { recoverStashed } from '@/lib/client/storage/stash';
import { storageStatus } from '@/lib/client/storage/storage-status';
import { resumeLostReplies } from '../receiving/resume-reply';
import { stopOwnReplies } from '../receiving/stop-replies';
import { getThread } from '../state/chat-store';
import { listenToOtherTabs, type TabNews } from '../state/other-tabs';
import { forgetConversation } from './edit-conversation';
import { loadList, loadThread } from './load-thread';
import { followLocation } from './navigation';

let started = false;

export function startStore() {
  followLocation();
  if (started) return;
  started = true;
  addEventListener('popstate', followLocation);
  addEventListener('online', resumeLostReplies);
  listenToOtherTabs(hear);
  storageStatus.subscribe((now, before) => {
    // What was read while it stayed closed came back empty.
    if (now.open && !before.open && before.failed) {
      followLocation();
      void loadList();
    }
  });
  void resumeLeftReplies();
  void loadList();
}

/** A reply goes on through a reload even if another conversation is on screen. */
async function resumeLeftReplies() {
  for (const { conversationId, resume } of await recoverStashed()) {
    if (resume) void loadThread(conversationId);
  }
}

function hear({ type, conversationId }: TabNews) {
  if (type === 'stop' || type === 'deleted') stopOwnReplies(conversationId);
  if (type === 'stop') return;
  if (type === 'deleted') forgetConversation(conversationId);
  else if (getThread(conversationId)) void loadThread(conversationId);
  if (type !== 'reply-grew') void loadList();
}
