import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { ChatApp } from '@/components/chat/chat-app';
import { ClosedNotice } from '@/components/gate/closed-notice';
import { CodeForm } from '@/components/gate/code-form';
import { requireAccess } from '@/lib/server/access/gate';
import { toAppError } from '@/lib/server/http/to-app-error';
import { listReadyTools } from '@/lib/server/tools/registry';
import { describeDeployment } from '@/lib/server/turn/describe-deployment';

export async function ChatPage({ path }: { path: string }) {
  const requestHeaders = await headers();
  try {
    const { user } = await requireAccess(requestHeaders);
    const deployment = describeDeployment(listReadyTools(user), user);
    return <ChatApp deployment={deployment} startsNew={path === '/'} />;
  } catch (error) {
    const { status, problem } = toAppError(error);
    if (problem.code === 'sign-in-needed') {
      redirect(`/sign-in?${new URLSearchParams({ to: path })}`);
    }
    return status === 401 ? <CodeForm /> : <ClosedNotice problem={problem} />;
  }
}
