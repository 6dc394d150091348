export interface Count {
  value: number;
  expiresInMs: number;
}

/** Values that expire. Any call may fail, as when Redis is down. */
export interface Records {
  set(key: string, value: string, ttlMs: number): Promise<void>;
  get(...keys: string[]): Promise<(string | undefined)[]>;
  /** Reads and deletes in one step, so only one caller ever gets the value. */
  take(key: string): Promise<string | undefined>;
  /** Sets a key that has no value yet. Of callers with different values, only one is told true. */
  claim(key: string, value: string, ttlMs: number): Promise<boolean>;
  /** Changes whenever the store may have forgotten a write, as Redis does when it restarts from a snapshot. */
  epoch(): Promise<string>;
}

/** What instances must agree on. */
export interface State extends Records {
  /** The expiry is set when the counter is made, and adding doesn't move it. */
  add(key: string, amount: number, ttlMs: number): Promise<Count>;
  /** After a broken connection, the item may be there twice. */
  append(key: string, item: string, ttlMs: number): Promise<void>;
  itemsFrom(key: string, index: number): Promise<string[]>;
}
