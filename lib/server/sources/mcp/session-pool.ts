import { muchLater } from '@/lib/server/runtime/much-later';
import 'server-only';
import type { HttpSession } from './http-session';

export const IDLE_MS = 30 * 60 * 1000;
export const MAX_PER_VISITOR = 5;
const MAX_SESSIONS = 200;

interface Kept {
  session: HttpSession;
  visitor: string;
  idle: NodeJS.Timeout;
}

/** One source's open sessions, the longest unused first. One that is in use is never closed. */
export class SessionPool {
  private readonly kept = new Map<string, Kept>();

  async lend(
    key: string,
    visitor: string,
    signal: AbortSignal,
    open: () => HttpSession,
  ): Promise<HttpSession> {
    const known = this.kept.get(key);
    const isDead = known && !(await known.session.isAlive(signal));
    // A call beside this one may have replaced it meanwhile.
    if (isDead && this.kept.get(key) === known) void this.drop(key);

    const entry = this.kept.get(key) ?? this.add(key, visitor, open);
    this.kept.delete(key);
    this.kept.set(key, entry);
    entry.idle.refresh();
    return entry.session;
  }

  async close() {
    await Promise.all([...this.kept.keys()].map((key) => this.drop(key)));
  }

  private add(key: string, visitor: string, open: () => HttpSession): Kept {
    const all = [...this.kept];
    this.makeRoom(
      all.filter(([, one]) => one.visitor === visitor),
      MAX_PER_VISITOR,
    );
    this.makeRoom([...this.kept], MAX_SESSIONS);
    const session = open();
    const idle: NodeJS.Timeout = muchLater(
      () => (session.uses > 0 ? idle.refresh() : this.drop(key)),
      IDLE_MS,
    );
    return { session, visitor, idle };
  }

  private makeRoom(entries: [string, Kept][], limit: number) {
    const unused = entries.filter(([, { session }]) => session.uses === 0);
    for (const [key] of unused.slice(0, Math.max(0, entries.length + 1 - limit)))
      void this.drop(key);
  }

  private drop(key: string) {
    const entry = this.kept.get(key);
    this.kept.delete(key);
    clearTimeout(entry?.idle);
    return entry?.session.end();
  }
}
