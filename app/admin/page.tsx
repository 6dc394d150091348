import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { AdminApp } from '@/components/admin/admin-app';
import { requireAccess } from '@/lib/server/access/gate';
import { isAdmin, visitorOf } from '@/lib/server/access/people';
import { hasDatabase } from '@/lib/server/database/database';
import { toAppError } from '@/lib/server/http/to-app-error';

export default async function Admin() {
  const access = await requireAccess(await headers()).catch(toAppError);
  if ('code' in access && access.code === 'sign-in-needed') redirect('/sign-in?to=/admin');
  if ('code' in access || !isAdmin(access.user)) notFound();
  return <AdminApp hasDatabase={hasDatabase()} visitor={access.user && visitorOf(access.user)} />;
}
