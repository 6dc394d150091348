import { clsx } from 'clsx';
import { useBrand } from '@/components/providers';

/** The owner's, or else a pair of braces with a caret between them: arguments being written. */
export function Logo({ className }: { className?: string }) {
  const { logo } = useBrand();
  if (logo) {
    return (
      <img
        src={logo}
        alt=""
        className={clsx(className, 'w-auto! max-w-[40%] object-contain object-left')}
      />
    );
  }
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={className}>
      <rect width="32" height="32" rx="9" className="fill-accent" />
      <path
        d="M11.5 9c-1.8 0-2.5.9-2.5 2.4v2.2c0 1.4-.7 2.4-2 2.4 1.3 0 2 1 2 2.4v2.2c0 1.5.7 2.4 2.5 2.4M20.5 9c1.8 0 2.5.9 2.5 2.4v2.2c0 1.4.7 2.4 2 2.4-1.3 0-2 1-2 2.4v2.2c0 1.5-.7 2.4-2.5 2.4M16 12.5v7"
        className="fill-none stroke-2 stroke-on-accent"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
