import { ChatPage } from './chat-page';

export default function NewChat() {
  return <ChatPage path="/" />;
}
