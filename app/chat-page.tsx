import { headers } from 'next/headers';
import { ChatApp } from '@/components/chat/chat-app';
import { ClosedNotice } from '@/components/gate/closed-notice';
import { CodeForm } from '@/components/gate/code-form';
import { requireAccess } from '@/lib/server/access/gate';
import { toAppError } from '@/lib/server/http/to-app-error';
import { listReadyTools } from '@/lib/server/sources/list-tools';
import { describeDeployment } from '@/lib/server/turn/describe-deployment';

export async function ChatPage({ startsNew }: { startsNew: boolean }) {
  const requestHeaders = await headers();
  try {
    await requireAccess(requestHeaders);
    return <ChatApp deployment={describeDeployment(listReadyTools())} startsNew={startsNew} />;
  } catch (error) {
    const { status, problem } = toAppError(error);
    return status === 401 ? <CodeForm /> : <ClosedNotice problem={problem} />;
  }
}
