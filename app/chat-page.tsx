import { headers } from 'next/headers';
import { ChatApp } from '@/components/chat/chat-app';
import { ClosedNotice } from '@/components/gate/closed-notice';
import { CodeForm } from '@/components/gate/code-form';
import { requireAccess } from '@/lib/access/gate';
import { toAppError } from '@/lib/http/to-app-error';
import { listReadyTools } from '@/lib/tools/registry';
import { describeDeployment } from '@/lib/turn/describe-deployment';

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
