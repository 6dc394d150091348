import { chatStore, getThread } from '../state/chat-store';
import { loadThread } from './load-thread';

export function conversationPath(id: string | null): string {
  return id ? `/c/${id}` : '/';
}

/** Shows the conversation that the address bar names. */
export function followLocation() {
  const currentId = location.pathname.match(/^\/c\/([^/]+)/)?.[1] ?? null;
  chatStore.setState({ currentId });
  if (currentId && !getThread(currentId)) void loadThread(currentId);
}

/** Opens a conversation, or with null a new chat. */
export function navigate(id: string | null, how: 'pushState' | 'replaceState' = 'pushState') {
  if (location.pathname !== conversationPath(id)) history[how](null, '', conversationPath(id));
  followLocation();
}
