import { FlaskConical } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import { useChat, useDeployment } from '@/components/use-chat';
import { currentSettings } from '@/lib/client/conversations/state/chat-store';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { chosenModel } from '@/lib/core/protocol/deployment';

export function ModelBadge() {
  const { demoBadge } = useMessages(chatMessages);
  const deployment = useDeployment();
  const model = useChat((state) => chosenModel(deployment, currentSettings(state)).id);
  return deployment.demo ? (
    <Badge tone="warn" className="max-w-full">
      <FlaskConical className="shrink-0" />
      <span className="truncate">{demoBadge}</span>
    </Badge>
  ) : (
    <Badge className="max-w-full font-mono font-normal">
      <span className="truncate">{model}</span>
    </Badge>
  );
}
