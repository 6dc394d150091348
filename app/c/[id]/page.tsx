import { ChatPage } from '../../chat-page';

export default async function Conversation({ params }: { params: Promise<{ id: string }> }) {
  return <ChatPage path={`/c/${(await params).id}`} />;
}
