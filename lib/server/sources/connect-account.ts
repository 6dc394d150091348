import type { User } from '@/lib/core/protocol/user';
import { requireCaller } from '@/lib/server/access/gate';
import { forgetPersonalSource } from './running-sources';
import 'server-only';
import type { Problem } from '@/lib/core/errors/app-error';
import { requestError } from '@/lib/core/errors/request';
import { readSealedCookie, setSealedCookie } from '@/lib/server/access/cookies';
import { requireAccess } from '@/lib/server/access/gate';
import { limitRate } from '@/lib/server/access/limit-rate';
import { ownOrigin } from '@/lib/server/access/own-origin';
import { redirectTo } from '@/lib/server/http/redirect-to';
import { toAppError } from '@/lib/server/http/to-app-error';
import { log } from '@/lib/server/runtime/log';
import { Connection, sourceOfState } from './oauth/connection';
import { mayUseOAuth } from './oauth/session-auth';
import { runningSources } from './running-sources';

const OUTCOME_COOKIE = 'infly-connect-outcome';
const OUTCOME_SECONDS = 15 * 60;

export type Outcome = { source: string } | { problem: Problem };

function connectionTo(name: string | null, user?: User) {
  const config = runningSources(user).find((source) => source.config.name === name)?.config;
  if (!user || config?.kind !== 'mcp-http' || !mayUseOAuth(config)) {
    throw requestError('tool-not-offered');
  }
  return new Connection(config, user);
}

export async function beginConnecting(request: Request): Promise<Response> {
  try {
    const { visitor, user } = await requireCaller(request);
    const connection = connectionTo(new URL(request.url).searchParams.get('source'), user);
    await limitRate(visitor, request.headers, 'connections');
    const redirectUrl = `${ownOrigin(request.headers)}/api/auth/connect/callback`;
    return redirectTo(await connection.begin(redirectUrl));
  } catch (error) {
    return showFailure(error);
  }
}

export async function disconnect(request: Request): Promise<Response> {
  const { user } = await requireCaller(request);
  const source = new URL(request.url).searchParams.get('source');
  await connectionTo(source, user).forget();
  if (user && source) forgetPersonalSource(source, user);
  return Response.json({});
}

/** The names of the sources at which this person has connected an account. */
export async function connectedSources(user?: User): Promise<string[]> {
  const names = runningSources(user).map(async ({ config }) => {
    const hasToken =
      user &&
      config.kind === 'mcp-http' &&
      mayUseOAuth(config) &&
      (await new Connection(config, user).token().catch(() => {}));
    return hasToken ? config.name : [];
  });
  return (await Promise.all(names)).flat();
}

/** The callback comes from another site, so only `state` shows that this person began it. */
export async function finishConnecting({ url, headers }: Request): Promise<Response> {
  try {
    const { user } = await requireAccess(headers);
    const answer = Object.fromEntries(new URL(url).searchParams);
    const source = sourceOfState(answer.state ?? '');
    await connectionTo(source, user).finish(answer);
    return show({ source });
  } catch (error) {
    return showFailure(error);
  }
}

function showFailure(error: unknown) {
  const { problem } = toAppError(error);
  log('connect-failed', { code: problem.code, detail: problem.detail });
  return show({ problem });
}

async function show(outcome: Outcome) {
  await setSealedCookie(OUTCOME_COOKIE, outcome, OUTCOME_SECONDS);
  return redirectTo('/connected');
}

export function lastOutcome(): Promise<Outcome | undefined> {
  return readSealedCookie<Outcome>(OUTCOME_COOKIE);
}
