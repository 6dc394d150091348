import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Button } from '@/components/ui/button';
import { TOUCH_HEIGHT } from './field-props';

export function AddButton({ children, ...props }: ComponentProps<'button'>) {
  return (
    <Button variant="ghost" className={`${TOUCH_HEIGHT} -ml-1.5 w-fit px-1.5!`} {...props}>
      <Plus className="transition-transform in-aria-expanded:rotate-45" />
      {children}
    </Button>
  );
}
