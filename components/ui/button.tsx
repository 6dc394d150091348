import { clsx } from 'clsx';
import type { ComponentProps } from 'react';

const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg text-sm font-medium whitespace-nowrap transition-colors disabled:opacity-40 pointer-coarse:min-h-11 pointer-coarse:min-w-11 [&_svg]:size-4 [&_svg]:shrink-0';

const VARIANTS = {
  primary: 'bg-accent text-on-accent not-disabled:hover:bg-accent/90',
  outline: 'border border-line-strong bg-surface text-ink not-disabled:hover:bg-fill',
  ghost:
    'text-muted not-disabled:hover:bg-fill not-disabled:hover:text-ink aria-pressed:bg-fill aria-pressed:text-ink',
};

type ButtonProps = ComponentProps<'button'> & { variant?: keyof typeof VARIANTS };

export function Button({ variant = 'outline', className, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      className={clsx(BASE, VARIANTS[variant], 'h-8 px-3', className)}
      {...props}
    />
  );
}

export function LinkButton({
  variant = 'outline',
  className,
  ...props
}: ComponentProps<'a'> & Pick<ButtonProps, 'variant'>) {
  return <a className={clsx(BASE, VARIANTS[variant], 'h-8 px-3', className)} {...props} />;
}

export function IconButton({
  label,
  variant = 'ghost',
  className,
  ...props
}: ButtonProps & { label: string }) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS[variant], 'size-8', className)}
      {...props}
    />
  );
}
