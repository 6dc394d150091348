import { skipError } from '@/lib/core/errors/source';
import { kindOfSource } from '@/lib/server/config/tools/source-kinds';
import { stateReachesEveryInstance } from '@/lib/server/state/shared-state';
import 'server-only';
import { setTimeout as sleep } from 'node:timers/promises';
import { AppError, type Problem } from '@/lib/core/errors/app-error';
import { sourceError } from '@/lib/core/errors/source';
import type { User } from '@/lib/core/protocol/user';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import type { Catalog, Connector } from './connector/connector';
import { toSourceProblem } from './connector/failures';

export type SourceState =
  | { health: 'connecting' }
  | { health: 'up'; catalog: Catalog }
  | { health: 'down'; problem: Problem };

/** `graceMs` is how long after its start a source may keep a chat waiting. `npx` is slow. */
const PATIENCE = {
  local: { graceMs: 5000, loadMs: 30_000 },
  remote: { graceMs: 2500, loadMs: 10_000 },
};
const FRESH_MS = 60_000;
const FIRST_RETRY_MS = 1000;
const SLOWEST_RETRY_MS = 30_000;

/** Keeps one source's tools and health current, in the background. */
export class ToolSource {
  state: SourceState = { health: 'connecting' };
  /** Resolves when the first attempt ends or has had its grace. */
  readonly started: Promise<unknown>;

  private readonly connector: Promise<Connector>;
  private readonly closing = new AbortController();
  private readonly patience;
  private attempt?: Promise<void>;
  private dueAt = 0;
  private failures = 0;
  private retry?: NodeJS.Timeout;

  constructor(
    readonly config: SourceConfig,
    private readonly onHealth?: (state: SourceState) => void,
    /** For whom its tools are listed, if not for everyone. */
    private readonly user?: User,
  ) {
    const kind = kindOfSource(config.kind);
    this.patience = PATIENCE[kind.isLocal ? 'local' : 'remote'];
    this.connector = createConnector(config, () => void this.check());
    const grace = () => sleep(this.patience.graceMs, undefined, { ref: false });
    this.started = Promise.race([this.check(), this.connector.then(grace, () => {})]);
  }

  /** Never rejects. */
  check(): Promise<void> {
    this.attempt ??= this.load().then((state) => {
      this.attempt = undefined;
      if (!this.closing.signal.aborted) this.settle(state);
    });
    return this.attempt;
  }

  checkIfDue(): Promise<void> | undefined {
    return Date.now() >= this.dueAt ? this.check() : this.attempt;
  }

  async close() {
    this.closing.abort();
    clearTimeout(this.retry);
    await (await this.connector).close?.();
  }

  private async load(): Promise<SourceState> {
    let deadline: AbortSignal | undefined;
    try {
      const connector = await this.connector;
      this.closing.signal.throwIfAborted();
      deadline = AbortSignal.timeout(this.patience.loadMs);
      const catalog = await connector.load(
        AbortSignal.any([deadline, this.closing.signal]),
        this.user,
      );
      const cannotConnect = catalog.isLocked && !stateReachesEveryInstance();
      return { health: 'up', catalog: cannotConnect ? leftOut('oauth-needs-redis') : catalog };
    } catch (error) {
      const cause =
        deadline?.aborted && !(error instanceof AppError) ? sourceError('source-silent') : error;
      return { health: 'down', problem: toSourceProblem(cause, 'source-unreachable') };
    }
  }

  private settle(state: SourceState) {
    if (state.health !== this.state.health) this.onHealth?.(state);
    this.state = state;
    clearTimeout(this.retry);
    if (state.health === 'up') {
      this.failures = 0;
      this.dueAt = Date.now() + FRESH_MS;
      return;
    }
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, SLOWEST_RETRY_MS);
    this.dueAt = Date.now() + wait;
    this.retry = setTimeout(() => this.check(), wait).unref();
  }
}

const leftOut = (reason: Parameters<typeof skipError>[0]): Catalog => ({
  entries: [],
  skipped: [{ id: '*', problem: skipError(reason).problem }],
});

/** Imported on demand, so that a deployment loads only the libraries that its sources need. */
async function createConnector(config: SourceConfig, onTrouble: () => void): Promise<Connector> {
  if (config.kind === 'mcp-stdio' && process.env.VERCEL)
    return { load: async () => leftOut('program-on-vercel') };
  if (config.kind === 'mcp-http' && config.oauth && !stateReachesEveryInstance())
    return { load: async () => leftOut('oauth-needs-redis') };
  switch (config.kind) {
    case 'mcp-http':
      return (await import('./mcp/http-connector')).httpConnector(config);
    case 'mcp-stdio':
      return (await import('./mcp/stdio-connector')).stdioConnector(config, onTrouble);
    case 'database':
      return (await import('./database/database-connector')).databaseConnector(config);
    case 'modules':
      return (await import('./modules/module-connector')).moduleConnector(config);
    case 'sample':
      return (await import('./sample/sample-connector')).sampleConnector;
    case 'openapi':
      return (await import('./openapi/openapi-connector')).openApiConnector(config);
  }
}
