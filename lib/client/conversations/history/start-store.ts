import { recoverStashed } from '@/lib/client/storage/stash';
import { storageStatus } from '@/lib/client/storage/storage-status';
import { tryStorage } from '@/lib/client/storage/try-storage';
import { resumeLostReplies } from '../receiving/resume-reply';
import { watchApprovals } from '../receiving/settle-approvals';
import { stopOwnReplies } from '../receiving/stop-replies';
import { chatStore } from '../state/chat-store';
import { listenToOtherTabs, type TabNews } from '../state/other-tabs';
import { forgetConversation } from './delete-conversation';
import { restoreNewSettings } from './edit-conversation';
import { loadEverything, loadList, loadThread } from './load-thread';
import { followLocation } from './navigation';

let started = false;

export function startStore() {
  followLocation();
  if (started) return;
  started = true;
  restoreNewSettings();
  addEventListener('popstate', followLocation);
  addEventListener('online', resumeLostReplies);
  listenToOtherTabs(hear);
  watchApprovals();
  storageStatus.subscribe((now, before) => {
    // Reads returned nothing while storage was blocked, so they are done again.
    if (now.open && !before.open && (before.failed || before.overdue > 0)) {
      followLocation();
      void loadList();
    }
  });
  void tryStorage(resumeLeftReplies).then(() => loadList());
}

/** A reply goes on through a reload even if another conversation is on screen. */
async function resumeLeftReplies() {
  for (const { conversationId, resume } of await recoverStashed()) {
    if (resume) void loadThread(conversationId);
  }
}

function hear(news: TabNews) {
  if (news.type === 'imported') return void loadEverything();
  const { type, conversationId } = news;
  if (news.type === 'stop') return stopOwnReplies(conversationId, news.spared, news.overtakenAt);
  if (type === 'deleted') forgetConversation(conversationId);
  else if (chatStore.getState().threads.has(conversationId)) void loadThread(conversationId);
  if (type !== 'reply-grew') void loadList();
}
