import { redirect } from 'next/navigation';
import { ConnectOutcome } from '@/components/gate/connect-outcome';
import { lastOutcome } from '@/lib/server/sources/connect-account';

export default async function Connected() {
  return <ConnectOutcome {...((await lastOutcome()) ?? redirect('/'))} />;
}
