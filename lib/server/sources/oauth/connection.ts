import 'server-only';
import { nanoid } from 'nanoid';
import { connectError } from '@/lib/core/errors/connect';
import type { User } from '@/lib/core/protocol/user';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { processWide } from '@/lib/server/runtime/process-wide';
import { authorize, type Grant } from './authorize';
import { type Vault, vault } from './vault';

const ATTEMPT_SECONDS = 15 * 60;
/** Counted from the last refresh. */
const GRANT_SECONDS = 90 * 24 * 60 * 60;

/** What a server's 401 said about how to get in. */
export interface Challenge {
  resourceMetadataUrl?: string;
  scope?: string;
}

const refreshes = processWide('token-refreshes', () => new Map<string, Promise<boolean>>());

/** One person's account at one MCP server. A source that gets a new address starts with none. */
export class Connection {
  private readonly grant: Vault<Grant>;
  private readonly challenge: Vault<Challenge>;

  constructor(
    private readonly config: SourceConfig<'mcp-http'>,
    private readonly user: User,
  ) {
    this.grant = this.vault('grant');
    this.challenge = this.vault('challenge');
  }

  async token(): Promise<string | undefined> {
    return (await this.grant.read())?.tokens?.access_token;
  }

  async scope(): Promise<string | undefined> {
    return (await this.grant.read())?.tokens?.scope;
  }

  remember(challenge: Challenge) {
    return this.challenge.write(challenge, GRANT_SECONDS);
  }

  /** Resolves with the address at which the person gives their consent. */
  async begin(redirectUrl: string): Promise<URL> {
    const { resourceMetadataUrl: address, scope } = (await this.challenge.read()) ?? {};
    const attempt: Grant = { redirectUrl, state: `${nanoid()}.${this.config.name}` };
    const resourceMetadataUrl = address ? new URL(address) : undefined;
    const destination = await authorize(this.config, attempt, { resourceMetadataUrl, scope });
    await this.vault<Grant>('attempt', attempt.state).write(attempt, ATTEMPT_SECONDS);
    // On a shared browser, the last person may still be signed in there.
    const { searchParams } = destination as URL;
    searchParams.set('prompt', `login ${searchParams.get('prompt') ?? ''}`.trim());
    return destination as URL;
  }

  async finish({ state = '', code, iss, error }: Record<string, string | undefined>) {
    const grant = await this.vault<Grant>('attempt', state).take();
    if (!grant) throw connectError('connect-stale');
    if (!code) {
      const fault = error === 'access_denied' ? 'connect-declined' : 'connect-failed';
      throw connectError(fault, { values: { source: this.config.name } });
    }
    await authorize(this.config, grant, { authorizationCode: code, iss });
    await this.grant.write(grant, GRANT_SECONDS);
  }

  async forget() {
    await this.grant.take();
  }

  /** Whether there now is a newer token than the `refused` one. A refresh token may work only once. */
  refresh(refused: string | undefined): Promise<boolean> {
    const key = JSON.stringify([this.config.name, this.user.id]);
    const refresh = refreshes.get(key) ?? this.renew(refused).finally(() => refreshes.delete(key));
    refreshes.set(key, refresh);
    return refresh;
  }

  private async renew(refused: string | undefined): Promise<boolean> {
    const grant = await this.grant.read();
    if (!grant?.tokens) return false;
    if (grant.tokens.access_token !== refused) return true;
    if (grant.tokens.refresh_token) {
      if (!(await authorize(this.config, grant))) {
        await this.grant.write(grant, GRANT_SECONDS);
        return true;
      }
      // The tokens were not refused: their server is down, and they may work when it is back.
      if (grant.tokens) throw connectError('connections-unavailable');
      // Another instance may have used the refresh token first.
      const latest = await this.token();
      if (latest && latest !== refused) return true;
    }
    await this.grant.take();
    return false;
  }

  private vault<T>(...name: string[]) {
    return vault<T>(this.user, this.config.name, this.config.url, ...name);
  }
}

/** The name of the source that an attempt's `state` is for. */
export function sourceOfState(state: string): string {
  return state.slice(state.indexOf('.') + 1);
}
