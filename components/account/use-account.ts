import { useEffect } from 'react';
import { adoptAccount } from '@/lib/client/account/account';

/** Must come before anything that reads the browser's storage, which children do as they render. */
export function useAccount(key: string | undefined) {
  adoptAccount(key);
  useEffect(() => {
    if (!key) return;
    import('@/lib/client/account/share-browser')
      .then(({ claimBrowser }) => claimBrowser(key))
      // Where storage is blocked, the server still refuses a page that is someone else's.
      .catch(() => {});
  }, [key]);
}
