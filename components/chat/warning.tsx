import { TriangleAlert } from 'lucide-react';

export function Warning({ children }: { children: string }) {
  return (
    <p
      role="alert"
      className="wrap-anywhere mb-2 flex gap-2 rounded-xl bg-warn/10 px-3 py-2 text-sm text-warn leading-6"
    >
      <TriangleAlert className="mt-1 size-4 shrink-0" />
      {children}
    </p>
  );
}
