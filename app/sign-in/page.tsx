import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { SignInCard } from '@/components/gate/sign-in-card';
import { requireAccess } from '@/lib/server/access/gate';
import { lastFailure, returnPath } from '@/lib/server/access/sign-in';
import { toAppError } from '@/lib/server/http/to-app-error';

interface Props {
  searchParams: Promise<Record<string, unknown>>;
}

export default async function SignIn({ searchParams }: Props) {
  const query = await searchParams;
  const to = returnPath(query.to);
  const refusal = await requireAccess(await headers()).then(() => undefined, toAppError);
  if (refusal?.code !== 'sign-in-needed') redirect(to);
  return <SignInCard to={to} problem={query.failed ? await lastFailure() : undefined} />;
}
