import { ChatPage } from '../../chat-page';

export default function StoredChat() {
  return <ChatPage startsNew={false} />;
}
