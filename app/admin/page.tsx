import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { AdminApp } from '@/components/admin/admin-app';
import { requireAccess } from '@/lib/server/access/gate';
import { isAdmin } from '@/lib/server/access/people';
import { currentUser } from '@/lib/server/access/session';
import { hasDatabase } from '@/lib/server/database/database';
import { toAppError } from '@/lib/server/http/to-app-error';

export default async function Admin() {
  const refusal = await requireAccess(await headers()).then(() => undefined, toAppError);
  if (refusal?.code === 'sign-in-needed') redirect('/sign-in?to=/admin');
  if (refusal || !isAdmin(await currentUser())) notFound();
  return <AdminApp hasDatabase={hasDatabase()} />;
}
