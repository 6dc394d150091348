import { FlaskConical } from 'lucide-react';
import { Badge } from '@/components/ui/badge';

export function SampleBadge({ children }: { children: string }) {
  return (
    <Badge tone="warn">
      <FlaskConical />
      {children}
    </Badge>
  );
}
